"""`sorrybot languages`: report what each catalogue lacks, and bring them up to date with the source."""

from pathlib import Path

import click
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, write_po

from bot import extraction
from bot.errors import Problem
from bot.words import catalogues

WIDTH = 120


def _read(code: str) -> Catalog:
    try:
        return catalogues.read(code, strictly=True)
    except (PoFileError, ValueError) as error:
        raise Problem(f"{catalogues.path_of(code)} cannot be read: {error}") from None


def _faults(template: Catalog, catalogue: Catalog) -> list[tuple[Message, str]]:
    """Return each text that is shown in English, with the reason."""
    found = []
    for wanted in (entry for entry in template if entry.id):
        entry = catalogue.get(catalogues.forms_of(wanted.id)[0], wanted.context)
        fault = catalogues.fault_in(entry) if entry and entry.id == wanted.id else "not translated"
        if fault:
            found.append((wanted, fault))
    return found


def write(path: Path, catalogue: Catalog) -> None:
    """Write a catalogue with no flags for Python's formats, under which gettext's tools refuse `{pawn:acc}`."""
    for entry in catalogue:
        entry.flags -= {"python-format", "python-brace-format"}
    with path.open("wb") as file:
        write_po(file, catalogue, WIDTH, ignore_obsolete=True, include_previous=True)


def _update(template: Catalog, code: str) -> None:
    """Merge the template into a catalogue, as `pybabel update` does, or begin one."""
    path = catalogues.path_of(code)
    catalogue = _read(code) if path.exists() else Catalog(code.replace("-", "_"), fuzzy=False, header_comment="")
    catalogue.project = template.project
    catalogue.version = template.version
    catalogue.update(template, no_fuzzy_matching=not path.exists(), update_creation_date=True)
    write(path, catalogue)


def _check_code(code: str) -> None:
    offered = [each for each in extraction.CODES if not each.startswith("en")]
    if code not in offered:
        listed = ", ".join(offered)
        raise Problem(f"{code} is not one of Discord's codes for a language other than English: {listed}.")


@click.command("languages")
@click.argument("code", required=False)
@click.option("--update", is_flag=True, help="First rewrite the template and the catalogues. A new CODE begins one.")
def command(code: str | None, update: bool) -> None:
    """Count the texts that each language lacks, or list those of one. It fails if there are any."""
    if code:
        _check_code(code)
    if code and not update and code not in catalogues.codes():
        raise Problem(f"There is no catalogue for {code}. Begin one with: sorrybot languages {code} --update")
    template = extraction.template()
    chosen = [code] if code else catalogues.codes()
    if update:
        write(catalogues.FOLDER / "messages.pot", template)
        for each in chosen:
            _update(template, each)
    lacking = 0
    for each in chosen:
        faults = _faults(template, _read(each))
        lacking += len(faults)
        for entry, fault in faults if code and not update else ():
            context = f" ({entry.context})" if entry.context else ""
            click.echo(f"{catalogues.forms_of(entry.id)[0]!r}{context}: {fault}")
        click.echo(f"{each}: {len(template) - len(faults)} of {len(template)} texts")
    if lacking and not update:
        raise SystemExit(1)
