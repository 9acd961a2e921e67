"""Getaway's page in a browser that Selenium drives."""

from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 30

# A point at which the pointer really hits the element: a shape's centre may be hollow or covered.
FIND_POINT = """
const [selector, name, index] = arguments;
const named = (element) => (element.getAttribute("aria-label") ?? element.textContent).trim().startsWith(name);
const element = [...document.querySelectorAll(selector)].filter(named)[index];
if (!element || element.matches(":disabled, [aria-disabled=true]")) return null;
element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
const box = element.getBoundingClientRect(), shares = [0.5, 0.3, 0.7, 0.1, 0.9];
const at = (x, y) => [box.x + x * box.width, box.y + y * box.height].map(Math.round);
const points = shares.flatMap((x) => shares.map((y) => at(x, y)));
const point = points.find(([x, y]) => element.contains(document.elementFromPoint(x, y)));
const moving = document.getAnimations().some(({ effect, playState }) =>
  playState === "running" && effect.target.contains(element) && effect.getTiming().iterations !== Infinity);
return moving ? null : point;
"""


class Page:
    """`url` and `evaluate` are as in Playwright, so that the helpers which only read serve here too."""

    def __init__(self, driver):
        self.driver = driver

    @property
    def url(self):
        return self.driver.current_url

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def errors(self):
        return self.evaluate("window.errors")

    @property
    def context(self):
        return self

    def cookies(self, _url):
        """As Playwright's context gives them."""
        return self.driver.get_cookies()

    def until(self, condition, what):
        return WebDriverWait(self.driver, PATIENCE, 0.03).until(lambda _: condition(), f"waited in vain for {what}")

    def attributes(self, selector, name):
        script = "[...document.querySelectorAll(arguments[0])].map((element) => element.getAttribute(arguments[1]))"
        return self.evaluate(script, selector, name)

    def has(self, selector):
        return self.evaluate("document.querySelector(arguments[0]) !== null", selector)

    def wait_for(self, selector):
        self.until(lambda: self.has(selector), selector)

    def click(self, selector, name="", index=0):
        """With the pointer, on the element whose label or text begins with `name`."""
        point = self.until(lambda: self.driver.execute_script(FIND_POINT, selector, name, index), f"{selector} {name}")
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*point).click()
        actions.perform()
        self.driver.execute_async_script("requestAnimationFrame(arguments[0])")  # The page draws by then.
