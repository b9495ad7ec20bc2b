"""The words of notes, as patterns over lower-case text with single spaces."""

from engine.histories.notes.model import HE, HERO, STRADDLER, VILLAIN, Verb

END = r"(?![a-z])"
IN_CLAUSE = r"(?:[^.,;:!?\n()]|[.,](?=\d))"
IN_SENTENCE = r"(?:[^.!?\n]|\.(?=\d))"
COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNT = rf"(\d\d?|{'|'.join(COUNTS)}|(?:a )?couple(?: of)?)"
STREET_NAMES = (r"pre[- ]?flop|pre|pf", "flop|f(?=:)", "turn|t(?=:)", "river|riv|rvr|r(?=:)")

# Players

POSITIONS = {
    "SB": "sb|small blind",
    "BB": "bb|big blind",
    "BTN": "btn|bu|button|dealer|otb",
    "CO": "co|cut[- ]?off",
    "HJ": "hj|hi(?:gh)?[- ]?jack",
    "LJ": "lj|low?[- ]?jack",
    "MP": "mp|middle position",
    "UTG+1": r"(?:utg ?\+?|(?:utg |under the gun )?\+ ?|(?:utg|under the gun) plus )(?:1|one)(?!\d)",
    "UTG+2": r"(?:utg ?\+?|(?:utg |under the gun )?\+ ?|(?:utg|under the gun) plus )(?:2|two)(?!\d)",
    "UTG+3": r"utg ?\+ ?3",
    "UTG": "utg|under the gun|ep|early position",
    STRADDLER: "straddler|straddle",
}
ROLES = {
    HERO: "hero|i|im|ive|me|we|us|myself|h",
    **{f"V{count}": rf"(?:villain ?|v){count}(?![\d.,]?\d)" for count in range(1, 5)},
    VILLAIN: "villain|villian|vill?|v|opponent|opp",
    HE: "he|she|hes|they",
}
WOMEN = "lady|woman|girl|gal"
PEOPLE = (
    rf"{WOMEN}|guy|man|dude|kid|gent(?:leman)?|player|reg(?:ular)?|pro|grinder|rec|fish|whale|nit|omc|maniac"
    "|(?:calling )?station|donkey|lag|tag|drunk|tourist|(?:chip ?)?leader|(?:big|short) ?stack|shorty|raiser"
    "|limper|bettor|buddy|friend|someone|somebody"
)
# One of several: `the first limper`, `one of the callers`, `the other`.
PICKED = (
    r"(first|1st|original|initial|second|2nd|third|3rd|last|other|one)"
    r"(?: (?:of )?(?:the )?(limper|caller|raiser|guy|player|one|them)s?)?"
)
PLACES = {"first": 0, "1st": 0, "original": 0, "initial": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2}
SEAT = "|".join(POSITIONS.values())
SEATED = rf"(?:(?:in|on|from|at|out of) )(?:(?:the|my|his|her) )?(?=(?:{SEAT}){END})"
SUBJECT = "|".join((SEAT, *ROLES.values(), PEOPLE))

# Actions

ALL_IN = r"all[- ]*in|ai"
VERBS: dict[Verb, str] = {
    "all-in": rf"(?:(?:goes|go|went|is|moves?|moved|raises?|bets?) )?(?:{ALL_IN})"
    rf"|(?:open[- ]?|re-?|[345][- ]?bet[- ])?(?:shove[sd]?|jam(?:s|med)?|rip(?:s|ped)?|push(?:es|ed)?)"
    rf"(?: it)?(?: {ALL_IN}| in(?! the))?|(?:sticks?|stuck|ships?|shipped|piles?) it(?: all)?(?: in)?",
    "fold": r"fold(?:s|ed)?|(?:gets?|got) out(?: of the way)?|(?:lets?|lays?|laid) (?:it|them) (?:go|down)"
    r"|(?:finds?|found|makes?|made) (?:a|the) fold|end(?:s|ed)? up folding|f",
    "raise": r"re-?raise[sd]?|raise[sd]?|open(?:s|ed)?(?:[- ]raises?)?|iso(?:s|'?d)?|isolate[sd]?"
    r"|squeeze[sd]?|(?:makes?|made|bump(?:s|ed)?|pop(?:s|ped)?) it(?: up)?"
    r"|(?:cold[- ])?(?:[345]|three|four|five)[- ]?b(?:ets?)?|c[- ]?bets?|(?:over|value|block|donk)?[- ]?bets?"
    r"|leads?|led|donk(?:s|ed)?|(?:double |triple )?barrel(?:s|l?ed)?|fire[sd]?|stab(?:s|bed)?|bomb(?:s|ed)?"
    r"|(?:bluffs?|blocks?|probes?|continues?)(?= (?:for )?[$€£]?\d)|r|b",
    "check": r"check(?:s|ed)?(?: it)?(?: back| behind| (?:his |her |my |the )?option)?|x",
    "call": r"(?:over-?|cold-?|snap-?|open[- ])?(?:call(?:s|ed)?|limp(?:s|ed)?|flat(?:s|ted)?)"
    r"(?: calls?| it off| off| behind| along| down)?|complete[sd]?(?! the (?!sb|small))|defend(?:s|ed)?"
    r"|float(?:s|ed)?|peel(?:s|ed)?|(?:comes?|came|tags?) along|sticks? around|stays? in"
    r"|is in(?= too| as well)|(?:makes?|made) the call|end(?:s|ed)? up calling"
    r"|snap(?:s|ped)?(?: it| me| him)?(?: off)?(?![- ](?:call|fold|check|jam|shove|raise|bet|all))"
    r"|(?:pays?|paid) (?:it |him |her |me )?off|(?:looks?|looked) (?:him|her|me) up|c",
    "muck": r"muck(?:s|ed)?|loses?|(?<!'m )(?<!am )(?<!so )lost",
}
VERB = "|".join(VERBS.values())
SHOWS = r"show(?:s|ed)?|tables|tabled|(?:turn|flip|roll)(?:s|p?ed)? (?:over|up)|flip(?:s|ped)?"
WINS = (
    r"wins?|won|scoop(?:s|ed)?|(?:takes?|took|drags?) (?:it|down the pot|the pot)(?: down)?"
    r"|(?:'m|'s|am|is|was) good(?= ?(?:[.,!\n]|$))"
)
SHARES = {
    "half|1/2": 50,
    "(?:one )?third|1/3": 100 / 3,
    "two[- ]thirds|2/3": 200 / 3,
    "quarter|1/4": 25,
    "three[- ]quarters|3/4": 75,
}

# Talk

# What follows one of these did not happen, or is only someone's opinion.
SUPPOSING = (
    r"(?:should|could|would|might|must|can|won|did|do|does|is|was)n?'t|dont|didnt|cant|should|could|would"
    r"|might|can|will|'d|'ll|not|never|usually|always|often|rarely|sometimes|normally|almost|nearly|maybe"
    r"|probably|instead of|rather than|wanted|wants?|plan(?:s|ned|ning)?|hop(?:e|ed|ing)|expect(?:s|ed|ing)?"
    r"|consider(?:s|ed|ing)?|wonder(?:ing)?|whether|likes? to|loves? to|tends? to|tempted|figured?|guess|know"
    r"|puts? (?:him|her|me) on|rep(?:s|ping)?|beats?|los(?:e|ing) to|to induce|claims?"
    r"|(?:says?|said|told me|tells me)(?= (?:that )?(?:he|she|i)\b)"
    r"|(?:think|thought|feel|felt)(?:s|ing)?(?! (?:for|a|about it|it over|forever|and|then))"
)
HABIT = (
    r"a lot|a ton|(?:way )?too (?:much|many|wide|light|loose|often)|wide|everything|anything"
    r"|every (?:hand|time)|any two|often|most|lots|range|frequency|all the time|(?:too |very )?light"
    r"|with (?:any[a-z]*|every[a-z]*|lots|a lot|junk|trash)|only (?:with|when|if)|whenever"
)
EARLIER = r"(?:last|previous) (?:hand|orbit|time)|earlier|previously|(?:a few |\w+ )(?:hands|orbits) ago"
OTHER_GAMES = (
    r"plo[458]?|omaha|big o|short[- ]?deck|pineapple|bomb[- ]?pot|double[- ]board"
    r"|(?:ran|runs?|running) it twice|(?:fixed|pot)[- ]limit"
)
# Said of a player, these are no action.
STATES = (
    r"'[a-z]+|is|am|are|was|were|been|ha[sd]|have|got|seem(?:s|ed)?|look(?:s|ed)?|tank(?:s|ed)?|think(?:s)?"
    r"|thought|sigh(?:s|ed)?|hates?|loves?|likes?|needs?|feels?|hits?|miss(?:es|ed)?|blocks?|sits?|sat|plays?"
)
LINKS = (
    r"and|then|but|so|a|an|the|it|goes|go|went|just|only|also|too|again|now|finally|eventually|quick|to|of"
    r"|both|says|said|[a-z]+ly|snap|insta|tank|sigh|action|obv|ofc|who|which|that|another|still|first|next|here|there"
)
NOUN_LEAD = r"a|an|the|my|his|her|this|that|easy|good|bad|nice|tough|standard|terrible|big|small|thin|crying"
FLUSH = r"flush|n?fd|(?:club|diamond|heart|spade)s?"
# Figures that are not chips in this hand.
OTHER_FIGURES = (
    rf"(?:{COUNT}|\d+)[- ]?(?:hours?|hrs?|min(?:ute)?s?|sec(?:ond)?s?|years?|y/?o|hands|orbits?|times|outs"
    r"|buy-?ins?|beers|drinks|am|pm|st|nd|rd|th|pairs?|overs|tables?"
    r"|(?:get |are )?paid|left|remain(?:ing)?|off the money)"
    r"|[2-8]0'?s|(?:seat|table|hand) #?\d+|\d+(?:\.\d+)? ?(?::|to) ?1|\d+ ?% ?(?:equity|vpip|of)"
    r"|(?:up|down|stuck|in for|bought in for) (?:about |like )?[$€£]?\d[\d,.]*k?"
    r"|\d{1,4}[/.-]\d\d?[/.-](?:19|20)\d\d|20\d\d-\d\d-\d\d"
)
