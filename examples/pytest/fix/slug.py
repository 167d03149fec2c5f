import re


def slugify(title):
    return "-".join(re.findall(r"\w+", title.lower()))
