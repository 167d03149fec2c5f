from slug import slugify


def test_spaces():
    assert slugify("Hello World") == "hello-world"


def test_punctuation():
    assert slugify("Ready, set: go!") == "ready-set-go"
