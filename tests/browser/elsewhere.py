"""Acts for a page's own seats behind its back, as a second tab would."""

import httpx

from tests.browser.playing import fetch, token


def post(page, route, **body):
    headers = {"Authorization": f"Bearer {token(page)}"}
    answer = httpx.post(f"{fetch(page).url}/{route}", json=body, headers=headers, trust_env=False, timeout=30)
    return answer.raise_for_status().json()
