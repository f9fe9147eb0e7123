"""BibTeX for the methods and data used. A field that no source confirms is left out.

A work of which too little is confirmed gets no entry, and is named in a comment.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from enrichbench.reports.latex import escaped
from enrichbench.reports.parts import Report

Fields = Mapping[str, object]


@cache
def _works() -> dict[str, Any]:
    """The confirmed details of the works that can be cited."""
    return yaml.safe_load(Path(__file__).with_name("works.yaml").read_text(encoding="utf-8"))


def bibliography(report: Report, paragraph: str) -> str:
    """An entry for each work that the methods paragraph cites, or that the study rests on."""
    entries: dict[str, Fields] = {}
    seen = set()
    for key, fields in (*_cited(report, paragraph), *_data(report)):
        identity = fields.get("doi") or repr(fields)
        if identity not in seen:
            seen.add(identity)
            entries[key if key not in entries else f"{key}-{len(entries)}"] = fields
    complete = {key: fields for key, fields in sorted(entries.items()) if _is_complete(fields)}
    notes = ["% A field is given only where a source confirms it.\n"]
    if left_out := [_mention(fields) for key, fields in entries.items() if key not in complete]:
        notes.append(f"% Left out, as too little of them is confirmed: {'; '.join(left_out)}.\n")
    return "\n".join([*notes, *(_entry(*each) for each in complete.items())])


def _is_complete(fields: Fields) -> bool:
    """Whether a reference list could print it: an article that can be found, or a dataset."""
    is_article = fields.get("journal") and (fields.get("title") or fields.get("pages"))
    return bool(is_article or fields.get("howpublished"))


def _mention(fields: Fields) -> str:
    """What little is known of a work, without the signs that could end a comment."""
    known = (fields.get(name) for name in ("author", "year", "note", "doi"))
    return re.sub(r"[@\s]+", " ", ", ".join(str(each) for each in known if each))


def _cited(report: Report, paragraph: str) -> Iterator[tuple[str, Fields]]:
    for citation in _works()["commands"].get(report.manifest.command, []):
        yield _work(citation, "")
    for citation in _works()["of_steps"]:
        if citation in paragraph:
            yield _work(citation, "")
    for record in report.contestants.values():
        # A method's DOI belongs to the first work that it cites.
        for index, citation in enumerate(record.citation.split(";")):
            # The software is no work that could be looked up.
            if citation.strip() == "enrichbench":
                continue
            if citation.strip() or (record.doi and not index):
                yield _work(citation.strip(), "" if index else record.doi)


def _work(citation: str, doi: str) -> tuple[str, Fields]:
    """The key and fields of a work that is cited like `Wu and Smyth 2012`."""
    known = _works()["by_doi"].get(doi, {}) if doi else _works()["by_citation"].get(citation, {})
    if parts := re.fullmatch(r"([^,;]+) (\d{4})", citation):
        fields = {"author": parts[1].replace(" et al.", " and others"), "year": parts[2]}
        name = parts[1].split()[0] + parts[2]
    else:
        fields, name = {"key": citation or doi, "note": citation}, citation[:20] or doi
    plain = re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", name).lower())
    return plain or "work", {**fields, "doi": doi, **known}


def _data(report: Report) -> Iterator[tuple[str, Fields]]:
    if built_in := _works()["suites"].get(report.manifest.options.get("suite")):
        yield from built_in.items()
    elif (datasets := report.whole.get("datasets")) is not None:
        for series in datasets["dataset"].str.extract(r"^(GSE\d+)")[0].dropna():
            yield series.lower(), {"key": series, "howpublished": f"GEO series {series}"}


def _entry(key: str, fields: Fields) -> str:
    lines = [
        f"  {name} = {{{_value(name, str(value))}}}," for name, value in fields.items() if value
    ]
    return "\n".join([f"@{'article' if 'journal' in fields else 'misc'}{{{key},", *lines, "}\n"])


def _value(name: str, text: str) -> str:
    if name == "doi":
        return re.sub(r"[^\w./:;()-]", lambda found: f"%{ord(found[0]):02X}", text)
    # BibTeX counts braces even when they are escaped.
    safe = escaped(text.replace("{", "(").replace("}", ")"))
    return f"{{{safe}}}" if name == "title" else safe
