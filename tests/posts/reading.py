from tales_tui.app.audit import read_post
from tales_tui.core.library import NO_LIBRARY
from tales_tui.formats.export import ExportOptions, render
from tests.support.heroes import DAY, done


def read(post, library=NO_LIBRARY, answers=None):
    return done(read_post(post, library, DAY, answers))


def answered(post, yes, library=NO_LIBRARY):
    return read(post, library, {question.id: yes for question in read(post, library).questions})


def posted(character, name, **options):
    return render([character], name, ExportOptions(**options)).content.decode()
