"""Dates as Weka counts them: milliseconds since 1970, with clock times in Java's time zone."""

from collections.abc import Iterable

from wekaens.jvm.runtime import explained, java


def from_clock_times(milliseconds: Iterable[int]) -> list[int]:
    """Return the instants at which the local clock shows these times, as Weka reads them."""
    zone = java("java.time.ZoneId").systemDefault()
    utc = java("java.time.ZoneOffset").UTC
    clock = java("java.time.LocalDateTime")
    instants = []
    for time in milliseconds:
        seconds, rest = divmod(time, 1000)
        zoned = clock.ofEpochSecond(seconds, 0, utc).atZone(zone).withLaterOffsetAtOverlap()
        instants.append(int(zoned.toEpochSecond()) * 1000 + rest)
    return instants


def format_dates(milliseconds: list[float], date_format: str) -> list[str] | None:
    """Return the dates in this format, or None if Weka would not read them back the same."""
    with explained(f"write dates as {date_format}"):
        attribute = java("weka.core.Attribute")("date", date_format)
        texts = [str(attribute.formatDate(time)) for time in milliseconds]
        return texts if [attribute.parseDate(text) for text in texts] == milliseconds else None
