"""Common first names in the reader's five languages, with all those that are also its words."""

_BY_LANGUAGE = {
    "English": """Ace Al April August Bill Cat Chance Day Des Eve Grant Hope Jack Jo June Les Mark
        Max May Nan Nick Pat Ray Rob Ronda Rose Sue Summer Sunday Will Win Winnie""",
    "German": "Anke Ben Ida Jan Jörg Kai Lutz Mai Max Ole Tim Ute Uwe",
    "Dutch": "Bas Daan Els Gijs Jet Juli Kees Mees Mei Piet Roos Ties Wil",
    "French": "Avril Claire Désiré Guy Léa Luc Marc Marin Noël Pascal Rémy Yves Zoë",
    "Spanish": "Abril Azar Domingo Flor Julio Luz Mar Mayo Paz Pilar Ronda Santos Sol Victor",
}
FIRST_NAMES = sorted({name for names in _BY_LANGUAGE.values() for name in names.split()})
