import os

import pytest

from ui.kit import keys

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
keys.ON_A_MAC = False  # tests read keys by the same names on every system


@pytest.fixture
def dm(qtbot, tmp_path):
    """At the welcome page of a first start."""
    from tests.dm import DM  # here, so that the rules can be tested without Qt

    referee = DM(tmp_path)
    yield referee
    if referee.window:
        referee.window.files.close()
        referee.quit()


@pytest.fixture
def sample(dm):
    dm.click("Open the sample")
    return dm
