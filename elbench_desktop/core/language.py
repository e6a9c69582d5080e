"""Every sentence that a user reads passes through here, so that it can be translated."""


def tr(message: str, /, **values: object) -> str:
    """`message` is a literal with `{named}` gaps, never an f-string."""
    return message.format(**values) if values else message


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    """As `tr`, for a sentence that changes with `{count}`."""
    return tr(one if count == 1 else many, count=f"{count:,}", **values)


def language_tag() -> str:
    """For a web page's `lang`. Each translation gives its own, such as zh-Hans."""
    return tr("en")
