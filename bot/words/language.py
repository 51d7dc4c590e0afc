"""Languages. English is in the source, and each other one is a gettext catalogue in locales/."""

import gettext
from functools import cache, cached_property

from babel import Locale

from bot.words import catalogues
from bot.words.catalogues import COMMAND, COMMAND_HELP, LANGUAGE_NAME, PICTURE
from bot.words.grammar import Template


class Language:
    """A translator into one language. Code names it `_`, so that texts can be extracted: `_("Start")`.

    A text that its catalogue lacks is given in English. The catalogue is read when a text is first needed.
    """

    def __init__(self, code: str, *, has_commands: bool = True) -> None:
        self.code = code
        self._has_commands = has_commands

    @cached_property
    def locale(self) -> Locale:
        """Babel's data for lists, numbers and dates."""
        return Locale.parse("en-GB" if self.code == "en" else self.code, sep="-")

    @cached_property
    def _texts(self) -> gettext.NullTranslations:
        return catalogues.translations(self.code)

    def __call__(self, text: str, /, **values: object) -> str:
        """Translate a text and fill in its placeholders. With no values, they are left in for `format` to fill."""
        return _filled(self._texts.gettext(text), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Translate a text in the form that suits the count `n`, which also fills the placeholder `{n}`."""
        return _filled(self._texts.ngettext(one, many, n), {"n": n, **values})

    def in_context(self, context: str, text: str, /, **values: object) -> str:
        """Translate a text whose English has another use elsewhere."""
        return _filled(self._texts.pgettext(context, text), values)

    def picture(self, text: str, /, **values: object) -> str:
        """Translate a text that is drawn in an image. It stays English if no font has its letters."""
        return self.in_context(PICTURE, text, **values)

    def picture_plural(self, one: str, many: str, n: int, /) -> str:
        return _filled(self._texts.npgettext(PICTURE, one, many, n), {"n": n})

    def advice(self, text: str, /, **values: object) -> str:
        """Translate a sentence that names a slash command. For a reader who has no commands, it is empty."""
        return self(text, **values) if self._has_commands else ""

    def command_name(self, name: str) -> str:
        """Translate one word of a slash command's name."""
        return catalogues.start_up_translations(self.code).pgettext(COMMAND, name)

    def command_help(self, text: str) -> str:
        """Translate what Discord shows about a command, an option or a choice."""
        return catalogues.start_up_translations(self.code).pgettext(COMMAND_HELP, text)

    @property
    def name(self) -> str:
        """The language's name for itself."""
        own = catalogues.start_up_translations(self.code).pgettext(LANGUAGE_NAME, "English")
        return self.code if own == "English" and self.code != "en" else own

    @cached_property
    def by_buttons(self) -> "Language":
        """The same language, for readers who have only buttons and no commands."""
        return Language(self.code, has_commands=False)


def _filled(text: str, values: dict[str, object]) -> str:
    return Template(text).format(**values) if values else Template(text)


ENGLISH = Language("en")


@cache
def languages() -> dict[str, Language]:
    """Return every language, by Discord's code. None of their catalogues is read for this."""
    return {ENGLISH.code: ENGLISH} | {code: Language(code) for code in catalogues.codes()}


def language(locale: str) -> Language:
    """Return the language for a code or a Discord locale, or else English. `es` serves both `es-ES` and `es-419`."""
    return languages().get(locale) or languages().get(locale.partition("-")[0], ENGLISH)
