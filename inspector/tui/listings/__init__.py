"""What the views list. Each has a module of its name, whose `listing` makes its list.

A listing is made in a worker, and drawn a row at a time.
"""
