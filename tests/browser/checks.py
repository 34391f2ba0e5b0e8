"""What every screen must pass: its actions are in view, and axe-core finds nothing serious."""

import functools

from tests.support.clients import eventually
from tests.support.node import node_file

SIZES = ((360, 560), (640, 360), (1280, 800))
GAME_CONTROLS = ".game > .board, .clock, .status, .actions .button, .prompt p, .stepper button"

_OUT_OF_VIEW = """(selector) => {
    const shown = [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    const faults = shown.filter((element) => {
        const {left, top, right, bottom} = element.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        // Null outside the viewport, and another element where this one is clipped or covered.
        const edges = [[x, top + 1], [x, bottom - 1], [left + 1, y], [right - 1, y]];
        const isHit = (point) => element.contains(document.elementFromPoint(...point));
        return !edges.every(isHit) || element.scrollWidth > element.clientWidth + 1;
    }).map((element) => element.ariaLabel ?? (element.textContent || element.className));
    if (!shown.length) faults.push("nothing is shown");
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    return faults;
}"""


async def page_is_built(page):
    """The old page stays in sight while the next one loads, but it is inert, and no check can see into it."""
    await eventually(lambda: page.evaluate("() => !document.querySelector('main[inert]')"))


async def at_each_size(page, sizes=SIZES):
    """Resizes the page to each size in turn, and then back."""
    before = page.viewport_size
    for width, height in sizes:
        await page.set_viewport_size({"width": width, "height": height})
        # A page hears of its new size only as it draws the next frame.
        await page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        yield f"{width}x{height}"
    if page.viewport_size != before:
        await page.set_viewport_size(before)


async def assert_in_view(page, selector, sizes=SIZES):
    """At each size, all that matches and is shown lies whole in the viewport, uncovered and with its text uncut."""
    await page_is_built(page)
    faults = {size: await page.evaluate(_OUT_OF_VIEW, selector) async for size in at_each_size(page, sizes)}
    assert not any(faults.values()), faults


@functools.cache
def _axe_source():
    return node_file("axe-core/axe.min.js").read_text()


async def assert_accessible(page):
    """Every rule in the light theme, and contrast in the dark one too."""
    await page_is_built(page)
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(f"() => {{ {_axe_source()} }}")  # the page's policy allows no script element
    findings = await page.evaluate(
        """async () => {
            const findings = [];
            const style = document.documentElement.style;
            const before = style.colorScheme;
            for (const [theme, runOnly] of [["light"], ["dark", ["color-contrast"]]]) {
                style.colorScheme = theme;
                const {violations} = await axe.run({runOnly, resultTypes: ["violations"], preload: false});
                for (const {id, impact, nodes} of violations)
                    if (impact === "serious" || impact === "critical")
                        findings.push(`${theme} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
            }
            style.colorScheme = before;
            return findings;
        }"""
    )
    assert not findings, "\n".join([page.url, *findings])
