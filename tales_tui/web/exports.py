"""Exporting in a browser: text to copy, or a file to download."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tales_tui.app.exporting import Exporter
from tales_tui.formats.export import ExportFailed
from tales_tui.formats.options import ExportOptions
from tales_tui.web.steps import Control, Steps


class Download(NamedTuple):
    name: str
    content: bytes


def _chosen(exporter: Exporter, params: Mapping[str, str]) -> tuple[str, dict[str, Any]]:
    name = params.get("format", "")
    name = name if name in exporter.formats() else "pdf"
    options = {}
    for option in exporter.options(name):
        values = [*option.param.choices]
        said = params.get(f"with-{option.param.name}")
        options[option.param.name] = next((v for v in values if str(v) == said), values[0])
    return name, options


def download(exporter: Exporter, params: Mapping[str, str]) -> Download:
    """Raises `ExportFailed`."""
    name, options = _chosen(exporter, params)
    content = exporter.render(name, ExportOptions(**options)).content
    return Download(exporter.stem + exporter.formats()[name].suffix, content)


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def export_facts(steps: Steps, exporter: Exporter, where: str) -> dict[str, Any]:
    here = steps.asked.address.but(step=where, to="")
    name, options = _chosen(exporter, here.params)
    format = exporter.formats()[name]
    formats = [
        Control(_capital(each.title), href=str(here.but(format=key)), on=key == name)
        for key, each in exporter.formats().items()
    ]
    switches = []
    for option in exporter.options(name):
        param, key = option.param, f"with-{option.param.name}"
        controls = [
            Control(
                _capital(label), "", str(here.but(**{key: str(v)})), on=v == options[param.name]
            )
            for v, label in param.choices.items()
        ]
        switches.append((param.label, controls))
    facts = {
        "formats": formats,
        "switches": switches,
        "format": format,
        "texts": [],
        "warnings": (),
    }
    if format.is_text and format.suffix != ".html":
        try:
            rendered = exporter.render(name, ExportOptions(**options))
        except ExportFailed as error:
            return facts | {"warnings": [steps.place.door.told(str(error))]}
        facts |= {
            "texts": rendered.messages or [rendered.content.decode()],
            "warnings": rendered.warnings,
        }
    return facts | {"download": str(here.but(download="yes", format=name))}
