import shutil

import pytest

from cotrans.model.lexicon import Listed, save_dictionary
from cotrans.model.monolingual import MonolingualModel
from cotrans.store import Store
from cotrans.translate import Translator

# What a real dictionary has and the demo's lacks: phrases, names, feminines and rare words.
ENTRIES = """power station = central eléctrica NOUN; spreadsheet = hoja de cálculo NOUN
long-term = a largo plazo ADJ; give up = abandonar VERB; realize = darse cuenta VERB
Spain = España PROPN; Italian = italiano ADJ; Monday = lunes NOUN; nephew = sobrino NOUN
niece = sobrina NOUN; eagle = águila NOUN; toxic = tóxico ADJ; go = ir VERB; third = tercero ADJ
page = página NOUN; color = color NOUN; better = mejor ADJ; good = mejor ADJ; think = pensar VERB
chemistry = química NOUN; hearing aid = audífono NOUN; aid = ayuda NOUN; wake = despertar VERB
wake = vigilia NOUN; wake up = despertar VERB; bank account = cuenta bancaria NOUN
blade = cuchilla NOUN; turbine = turbina NOUN; offshore = marino ADJ; sweep = barrer VERB
stop = parar VERB; little = pequeño ADJ; like = gustar VERB; hurt = doler VERB; never = nunca ADV
ever = nunca ADV; easy = fácil ADJ; come = venir VERB; see = ver VERB
be born = nacer VERB"""


def entries():
    for entry in ENTRIES.replace("\n", "; ").split("; "):
        source, _, rest = entry.partition(" = ")
        yield Listed(source, *rest.rsplit(" ", 1))


@pytest.fixture(scope="session")
def model_folder(demo_store, tmp_path_factory):
    """The demo's model, with a richer dictionary."""
    built = Store(demo_store).model_folder("en", "es")
    folder = shutil.copytree(built, tmp_path_factory.mktemp("model") / "en-es")
    listed = [*MonolingualModel.exported(built, "en").dictionary, *entries()]
    turned = [Listed(entry.target, entry.source, entry.pos) for entry in listed]
    for lang, own in (("en", listed), ("es", turned)):
        save_dictionary(MonolingualModel.exported(folder, lang).shared("seed"), own)
    return folder


@pytest.fixture(scope="session")
def forward(model_folder):
    return Translator(model_folder, "en", "es")


@pytest.fixture(scope="session")
def backward(model_folder):
    return Translator(model_folder, "es", "en")
