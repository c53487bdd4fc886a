"""All text meets level AA of WCAG 2 (success criterion 1.4.3), in the light theme and the dark."""

import pytest

from tests.server import CHART

LINKS = [
    "?seed=1",
    "sample_paths",
    "histogram?games=0&kept=hold-15",
    "histogram?reveal=0",
    "threshold_averages",
    "optimal_strategy",
    "multiplayer_pig",
    "house_rules",
    "tournament?target=20",
    "play?mode=real&target=20&moves=pig~0.0~2.3",
    "check",
    "coino",
    "yahtzee",
    "cant_stop",
    "backgammon",
    "farkle",
    "designer?view=race&target=3",
    "method",
    "game_lab",
]

# Each piece of text that is too faint, on the page and in its pads. What lies under a text is found by its position, so
# that a chart's cells count. WCAG leaves out controls that are inactive, and what is hidden is not read.
_TOO_FAINT = """() => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const mixed = (layers) => {
        for (const [colour, opacity] of [["white", 1], ...layers]) {
            Object.assign(canvas, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1);
        }
        return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
    };
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const weights = [0.2126, 0.7152, 0.0722];
    const luminance = (rgb) => rgb.reduce((sum, each, at) => sum + weights[at] * linear(each / 255), 0.05);
    const lineage = (node) => (node ? [...lineage(node.parentElement ?? node.getRootNode().host), node] : []);
    const opacities = new Map();
    const opacity = (node) => {
        if (!opacities.has(node)) {
            opacities.set(node, lineage(node).reduce((all, each) => all * getComputedStyle(each).opacity, 1));
        }
        return opacities.get(node);
    };
    const fill = (node) => [getComputedStyle(node).fill, opacity(node) * getComputedStyle(node).fillOpacity];
    const everything = (root) => [...root.querySelectorAll("*")].flatMap((node) => [
        node, ...(node.shadowRoot ? everything(node.shadowRoot) : []),
    ]);
    const shapesUnder = (text) => {
        const { x, y, width, height } = text.getBoundingClientRect();
        const middle = new DOMPoint(x + width / 2, y + height / 2);
        return [...text.ownerSVGElement.querySelectorAll("path, rect, circle, ellipse, polygon")].filter((shape) =>
            getComputedStyle(shape).fill.startsWith("rgb") && shape.checkVisibility()
            && shape.compareDocumentPosition(text) & Node.DOCUMENT_POSITION_FOLLOWING
            && shape.isPointInFill(middle.matrixTransform(shape.getScreenCTM().inverse())));
    };
    const liesUnder = (parent, text) => { // a slider's value stands above its knob
        const [outer, inner] = [parent.getBoundingClientRect(), text.getBoundingClientRect()];
        return inner.top + inner.height / 2 >= outer.top || parent.matches(".stApp");
    };
    const faint = [];
    let count = 0;
    for (const node of everything(document.querySelector(".stApp"))) {
        const words = [...node.childNodes].filter((each) => each.nodeType === Node.TEXT_NODE).map((each) => each.data);
        if (!words.join("").trim()) continue;
        const isSeen = node.checkVisibility({ visibilityProperty: true }) && opacity(node) > 0;
        const isInactive = lineage(node).some((each) => each.matches(":disabled, [disabled], .dim"));
        if (!isSeen || isInactive || node.matches('[data-testid="stIconMaterial"]')) continue;
        const style = getComputedStyle(node);
        const behind = lineage(node).filter((each) => liesUnder(each, node)).map(
            (each) => [getComputedStyle(each).backgroundColor, opacity(each)]);
        const isDrawn = node instanceof SVGElement;
        if (isDrawn) behind.push(...shapesUnder(node).map(fill));
        const ink = isDrawn ? fill(node) : [style.color, opacity(node)];
        const both = [luminance(mixed(behind)), luminance(mixed([...behind, ink]))];
        const ratio = Math.max(...both) / Math.min(...both);
        const isLarge = parseFloat(style.fontSize) >= (style.fontWeight >= 700 ? 18.66 : 24);
        count += 1;
        if (ratio < (isLarge ? 3 : 4.5)) faint.push(`${ratio.toFixed(2)}: ${words.join("").slice(0, 40)}`);
    }
    return { count, faint };
}"""


@pytest.mark.parametrize("link", LINKS)
def test_every_text_has_enough_contrast_in_both_themes(visit, link):
    tab = visit(link)
    for scheme in ("light", "dark"):
        tab.use_theme(scheme)
        found = tab.page.evaluate(_TOO_FAINT)
        assert found["count"] > 10
        assert (scheme, found["faint"]) == (scheme, [])


def test_faint_text_would_be_found(visit):
    tab = visit("histogram")
    tab.page.wait_for_selector(CHART)
    tab.page.add_style_tag(content="h1 { color: #999 !important } .role-axis-title text { fill: #777 }")
    assert set(tab.page.evaluate(_TOO_FAINT)["faint"]) == {"2.85: Histogram", "4.48: Turns", "4.48: Share of games"}
