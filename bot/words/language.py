"""Languages. English is in the source, and each other one is a gettext catalogue in locales/."""

import gettext
import re
from functools import cache, cached_property
from importlib.resources import files
from io import BytesIO

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


class Language:
    """A translator into one language. Code names it `_`, so that texts can be extracted: `_("Start")`."""

    def __init__(self, code: str, translations: gettext.NullTranslations) -> None:
        self.code = code
        self._translations = translations
        self.locale = Locale.parse("en-GB" if code == "en" else code, sep="-")  # for lists and numbers

    def __call__(self, text: str, /, **values: object) -> str:
        """Translate a text and fill in its placeholders. With no values, any placeholders are left in."""
        translated = self._translations.gettext(text)
        return translated.format(**values) if values else translated

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Translate a text in the form that suits the count `n`, which also fills the placeholder `{n}`."""
        return self._translations.ngettext(one, many, n).format(n=n, **values)

    def command_name(self, name: str) -> str:
        """Translate one word of a slash command's name."""
        return self._translations.pgettext("command", name)

    @cached_property
    def by_buttons(self) -> "Language":
        """The same language, for readers who have only buttons and no commands."""
        return _ByButtons(self.code, self._translations)


class _ByButtons(Language):
    """A language that leaves out any sentence that names a command."""

    def __call__(self, text: str, /, **values: object) -> str:
        sentences = re.split(r"(?<=\. )|(?<=\n)", super().__call__(text, **values))
        return "".join(sentence for sentence in sentences if "`/" not in sentence).strip()


ENGLISH = Language("en", gettext.NullTranslations())


@cache
def languages() -> dict[str, Language]:
    """Return every language, by code. Catalogues are compiled in memory, so a new language is one new `.po` file."""
    found = {ENGLISH.code: ENGLISH}
    for path in sorted((files("bot.words") / "locales").iterdir(), key=lambda path: path.name):
        if path.name.endswith(".po"):
            code = path.name.removesuffix(".po")
            compiled = BytesIO()
            write_mo(compiled, read_po(BytesIO(path.read_bytes())))
            found[code] = Language(code, gettext.GNUTranslations(BytesIO(compiled.getvalue())))
    return found


def language(locale: str) -> Language:
    """Return the language for a code or a Discord locale, or else English. `es` serves both `es-ES` and `es-419`."""
    return languages().get(locale) or languages().get(locale.partition("-")[0], ENGLISH)
