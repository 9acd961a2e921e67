"""A name by which people can tell their devices apart. Nothing else of the User-Agent is kept."""

# The first that fits counts, since each browser also claims to be some that follow it.
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "Chromebook",
    "Macintosh": "Mac/iPad",  # An iPad says so too.
    "Linux": "Linux",
}
BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}


def device_name(user_agent: str) -> str | None:
    parts = (next((name for mark, name in known.items() if mark in user_agent), None) for known in (SYSTEMS, BROWSERS))
    return ", ".join(filter(None, parts)) or None
