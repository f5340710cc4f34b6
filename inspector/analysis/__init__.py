"""From a vocabulary to a `Result`. The CLI, the app, the report and the API all call these."""
