"""Make Matplotlib's SVG small, and turn its links into titles that show on hovering."""

import re
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

_ROOT = {
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    "font-family": "'DejaVu Sans', Helvetica, Arial, sans-serif",
    "stroke-linejoin": "round",
}
_NEEDLESS = re.compile(r"(?<=\d\d\.\d)\d+|(?<=\.\d\d)\d+|font-family: [^;]*;?|rotate\(-0 [^)]*\)")
_SPACE = re.compile(r"\s*([MLCz:;])\s*")


def compact(svg: bytes) -> str:
    """Return the drawing as an element that may stand in a page or in a file."""
    (root,) = _compacted(fromstring(svg))
    root.attrib |= _ROOT
    return tostring(root, encoding="unicode")


def _compacted(element: Element) -> list[Element]:
    tag = element.tag.rpartition("}")[2]
    if tag in ("metadata", "style"):
        return []
    children = [kept for child in element for kept in _compacted(child)]
    settings = {re.sub(r"{.*xlink}", "xlink:", name): value for name, value in element.items()}
    if tag == "a":
        new = Element("g")
        SubElement(new, "title").text = settings["xlink:href"]
    elif tag == "g" and set(settings) <= {"id"}:
        return children
    else:
        for name in settings.keys() & {"d", "x", "y", "style", "transform"}:
            settings[name] = _SPACE.sub(r"\1", _NEEDLESS.sub("", settings[name]))
        new = Element(tag, {name: value for name, value in settings.items() if value})
        new.text = element.text if tag in ("text", "tspan") else None
    new.extend(children)
    return [new]
