"""Several users of one review file. Only the superuser can run the tests with real users."""

import encodings.ascii  # noqa: F401  filelock needs it, and other users may not read our Python
import os
import resource
import signal
import stat
import tempfile
import traceback
from pathlib import Path

import pytest

import inspector
from inspector.review.file import Mark, ReviewFile

ALICE, BOB, TEAM = 61001, 61002, 61000
SAMPLE = inspector.load("sample")

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can be other users")


def confirm(path, *ids):
    ReviewFile(path).change(SAMPLE, ids, lambda *_: Mark("confirmed"))


def confirmed(path):
    return list(ReviewFile(path).marks(SAMPLE))


def start(user, action, groups=(TEAM,)):
    """Run the action in a child process: as that user if we are root, and with a strict umask."""
    if child := os.fork():
        return child
    code = 1
    try:
        if os.geteuid() == 0:
            os.setgroups(groups)
            os.setgid(user)
            os.setuid(user)
        os.umask(0o077)
        action()
        code = 0
    except inspector.InspectorError:
        code = 2
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(code)


def wait(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def permissions(path):
    status = path.stat()
    return status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)


@pytest.fixture
def shared():
    """Alice's file, which the team may write. Others can't enter pytest's own folders."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        path = Path(folder, "r.json")
        confirm(path, 1)
        path.with_name(".r.json.lock").unlink(missing_ok=True)
        if os.geteuid() == 0:
            os.chown(path, ALICE, TEAM)
        path.chmod(0o660)
        path.parent.chmod(0o777)
        yield path


@needs_root
@pytest.mark.parametrize("folder_mode", [0o777, 0o1777, 0o755, 0o711])
def test_two_users_write_at_once_and_the_file_keeps_its_owner_group_and_mode(shared, folder_mode):
    shared.parent.chmod(folder_mode)
    writers = [
        start((ALICE, BOB)[n % 2], lambda n=n: [confirm(shared, n + k) for k in (0, 10, 20)])
        for n in range(10, 16)
    ]
    assert list(map(wait, writers)) == [0] * 6
    assert confirmed(shared) == [1, *range(10, 16), *range(20, 26), *range(30, 36)]
    assert permissions(shared) == (ALICE, TEAM, 0o660)
    assert {path.name for path in shared.parent.iterdir()} <= {"r.json", ".r.json.lock"}


@needs_root
def test_an_owner_outside_the_group_does_not_shut_the_group_out(shared):
    assert wait(start(ALICE, lambda: confirm(shared, 2), groups=())) == 0
    assert wait(start(BOB, lambda: confirm(shared, 3))) == 0
    assert confirmed(shared) == [1, 2, 3]


@needs_root
def test_a_user_who_may_only_read_is_refused(shared):
    shared.chmod(0o640)
    assert wait(start(BOB, lambda: confirm(shared, 2))) == 2
    assert wait(start(BOB, lambda: confirmed(shared))) == 0
    assert confirmed(shared) == [1]


def test_a_lock_file_that_can_not_be_opened_is_no_obstacle(shared):
    shared.with_name(".r.json.lock").touch(0o444)
    assert wait(start(BOB, lambda: confirm(shared, 2))) == 0
    assert confirmed(shared) == [1, 2]


def test_a_file_in_a_folder_that_is_not_writable_grows_and_shrinks(shared):
    def work():
        confirm(shared, *range(2, 50))
        ReviewFile(shared).change(SAMPLE, range(3, 50), lambda *_: Mark())

    shared.parent.chmod(0o555)
    assert wait(start(BOB, work)) == 0
    assert confirmed(shared) == [1, 2]
    assert shared.read_bytes().endswith(b"}\n")


def test_a_full_disk_leaves_a_file_that_is_written_in_place_as_it_was(shared):
    def work():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
        confirm(shared, *range(2, 50))

    before = shared.read_bytes()
    shared.parent.chmod(0o555)
    assert wait(start(BOB, work)) == 2
    assert shared.read_bytes() == before


@needs_root
def test_a_kill_while_writing_in_place_leaves_a_backup(shared):
    def work():
        os.pwrite = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
        confirm(shared, 2)

    assert wait(start(BOB, work)) == -signal.SIGKILL
    [backup] = shared.parent.glob("r.json.*.backup")
    assert confirmed(backup) == confirmed(shared) == [1]
