import pytest

from inspector import InspectorError
from inspector.core.files import replacing


def test_an_interrupted_write_leaves_the_old_file_and_no_other(tmp_path):
    (path := tmp_path / "list.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("list.csv", "old")]


def test_a_link_and_a_mode_outlast_a_write(tmp_path):
    (target := tmp_path / "target").touch(0o600)
    (link := tmp_path / "link").symlink_to(target)
    with replacing(link) as stream:
        stream.write(b"new")
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InspectorError, match="folder"), replacing(tmp_path / "no" / "file"):
        pass
