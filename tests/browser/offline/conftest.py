from support.offline import club, line, phone, url  # noqa: F401
