"""The examples in the manual and in the package's own help."""

import doctest

import pytest

import pavane
from support import DATA


def assert_examples_hold(text):
    examples = doctest.DocTestParser().get_doctest(text, {}, "manual", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


@pytest.mark.parametrize("page", ["docs/python.md", "crates/pavane-py/README.md"])
def test_the_examples_on_a_page_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (DATA.parent / page).read_text(encoding="utf-8")
    assert text.count("```python\n") == text.count("```python\n>>> "), "doctest would pass over a block"
    assert_examples_hold(text.replace("```", ""))


def test_the_examples_in_the_help_hold():
    assert_examples_hold(pavane.__doc__)
