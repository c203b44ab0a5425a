"""Pica Centro: one rules core, and the ways to word it and report a guess."""

from .student import Student, fill, indent, join, when

PROGRAM = '''\
@places
WORDS = "zero one two three four five six seven eight nine ten".split()
history = []


def spell(digits):
    @spell


def plural(count):
    return "" if count == 1 else "s"


def ask_digits(turn):
    """Read a guess, or the secret on turn 0."""
    digits = []
    while len(digits) < 3:
        n = len(digits) + 1
        place = PLACES[n - 1]
        @ask
        answer = answer.strip()
        if len(answer) != 1 or answer not in "0123456789":
            @refuse
            continue
        digits.append(answer)
        @accept
    return digits


def score(secret, guess):
    picas = centros = 0
    for i in range(3):
        if guess[i] == secret[i]:
            centros += 1
        elif guess[i] in secret:
            picas += 1
    return picas, centros


def report(turn, guess, picas, centros):
    @report


def main():
    @banner
    digits = ask_digits(0)
    secret = spell(digits)
    @hide
    for turn in range(1, 11):
        @before
        tried = ask_digits(turn)
        guess = spell(tried)
        picas, centros = score(digits, tried)
        history.append((turn, guess, picas, centros))
        @echo
        report(turn, guess, picas, centros)
        if centros == 3:
            break
        @after
    @ending


main()
'''

PLACES = ["first|second|third"] * 4 + [
    "1st|2nd|3rd",
    "1st|2nd|3rd",
    "left|middle|right",
    "hundreds|tens|ones",
]
SPELLINGS = (
    ['" ".join(digits)'] * 5
    + ['"".join(digits)'] * 3
    + [
        '"-".join(digits)',
        '", ".join(digits)',
        "str([int(d) for d in digits])",
    ]
)
TITLES = """
    <WELCOME TO|Welcome to|Let's play> <PICA-CENTRO|Pica Centro|Pica-Centro><!|>
    <PICA CENTRO|P I C A - C E N T R O|Pica Centro: the number guessing game|Pica Centro - can you win?>
"""
RULES = [
    "<Player 1|One player> <picks|enters> a secret <3|three>-digit $number<.|, and player 2 guesses it.>",
    "<You have|The guesser gets> <10|ten> <guesses|tries|attempts>.",
    "<A pica is|PICA =|Pica:> a <right|correct> digit in the wrong <place|position>.",
    "<A centro is|CENTRO =|Centro:> a <right|correct> digit in the right <place|position>.",
    """<Get|Score> <3|three> centros <to win|for victory|and you win><!|.>
    Guess it in time and you win. Otherwise you lose!
    3 centros = VICTORY, 10 misses = DEFEAT""",
    """Type one digit (0-9) at a time.
    Example: if the secret is 1 5 8, the guess 1 8 4 gets 1 pica and 1 centro.""",
]
# The prompt for the secret, then the prompt for a guess.
PROMPTS = [
    (
        "Please enter the {place} digit in your $number",
        "Please enter the {place} digit in your guess",
    ),
    ("Enter the {place} digit of the secret $number", "Enter the {place} digit of your guess"),
    ("Secret digit {n}", "Guess digit {n}"),
    ("Digit {n}", "Digit {n}"),
    ("Digit #{n} (0-9)", "Digit #{n} (0-9)"),
    ("{place} digit", "{place} digit"),
    ("What is the {place} digit?", "What do you think the {place} digit is?"),
    ("Player 1, type your {place} digit", "Player 2, guess the {place} digit"),
    ("Secret $number, digit {n} of 3", "Guess {turn}, digit {n} of 3"),
    ("Choose the {place} number", "Guess the {place} number"),
    ("secret[{n}]", "guess[{n}]"),
]
REFUSALS = """
    <Please enter|That is not|It must be> <a single digit|one digit (0-9)|a number from 0 to 9><.|!>
    <Invalid input|Error|Wrong|Oops|'{answer}' is not a digit><.|!|, try again.>
"""
SECRET_SET = """
    <The secret $number has been set to:|Your secret $number is|Secret:|You chose> {secret}
    <Got it!|OK.> The $number is {secret}. <Don't tell anyone!|Remember it.>
    <Secret saved.|The $number has been set.>
"""
PAUSES = """
    <Press|Hit> <Enter|ENTER|any key|return> to <clear the screen and begin|hide the $number|start|continue><...|.>
    <Pass the keyboard to the guesser and press Enter.|Ready? Press Enter!>
"""
STARTS = (
    "<Player 2, you have 10 guesses.|Let the guessing begin!|Find all 3 digits to win.|Good luck!>"
)
TURNS = """
    <GUESS|Guess> <#{turn:02}|#{turn}|{turn}|number {turn}|{WORDS[turn]}>
    <Guess|Attempt|Try|Round|Turn> {turn}< of 10|/10|:|>
    <--- Guess {turn} ---|=== ROUND {turn} ===|[Attempt {turn}]>
    <You have {11 - turn} guesses left.|Tries remaining: {11 - turn}>
"""
SENTENCES = """
    <Picas|PICA|Pica>: {picas}<, |   |\\n><Centros|CENTRO|Centro>: {centros}
    Centros: {centros}<, |  |\\n>Picas: {picas}
    PICA = {picas}, CENTRO = {centros}
    <You got|That's|Your guess {guess} has|{guess} gives> {picas} pica{plural(picas)} and {centros} centro{plural(centros)}<.|>
    <You have|Result:|{guess} scores> {centros} centro(s)<,| and> {picas} pica(s)
    <You got|That makes|{guess}:> {WORDS[picas]} pica{plural(picas)} and {WORDS[centros]} centro{plural(centros)}.
    {guess} <=|:> <{picas}P {centros}C|P={picas} C={centros}>
    {centros} in the right place (centro), {picas} in the wrong place (pica)
    Guess: {guess}<\\n|  >Number of picas: {picas}\\nNumber of centros: {centros}
"""
HEADINGS = [
    ("YOUR GUESS", "PICA", "CENTRO"),
    ("YOUR GUESS", "PICA", "CENTRO"),
    ("Guess", "Pica", "Centro"),
    ("Guess", "Picas", "Centros"),
    ("GUESS", "PICAS", "CENTROS"),
    ("Number", "P", "C"),
    ("You tried", "# Pica", "# Centro"),
]
MISSES = """
    <Not quite|Wrong|Nope|Incorrect|That's not it><.|!|, keep going!>
    {10 - turn} <guesses|tries|attempts> <left|remaining><.|>
    <You haven't won yet.|No win yet.|Try again!>
"""
VICTORIES = """
    <VICTORY|Victory!|VICTORY!!!|WINNER!|SUCCESS>
    <You win|YOU WIN|You won|The guesser wins|Player 2 wins><!|.|!!!>
    <Congratulations|Well done|Correct|Yes>! You <guessed it|got it|cracked the code|found the $number|win><!| in {turn} guesses.>
    <That's right!|Bingo!|Three centros, you did it!>
"""
DEFEATS = """
    <DEFEAT|Defeat.|DEFEATED|FAILURE|GAME OVER>
    <You lose|YOU LOSE|You lost|The guesser loses|Player 1 wins><!|.| :(>
    <Sorry, you|You> <ran out of guesses|are out of tries|used all 10 guesses|didn't guess it|did not win><.|. You lose!>
    <Out of guesses!|No more attempts.|Too bad!>
"""
REVEALS = """
    The secret $number was<:|> {secret}
    <The $number was|The answer was|It was|The correct $number is> {secret}<.|!|>
    <Secret|Answer>: {secret}
"""


def table(s: Student) -> str:
    guess, picas, centros = map(s.case, s.pick(HEADINGS))
    columns = s.pick(
        [[(guess, "guess"), (picas, "picas"), (centros, "centros")]] * 5
        + [[(guess, "guess"), (centros, "centros"), (picas, "picas")]] * 2
        + [
            [(picas, "picas"), (centros, "centros"), (guess, "guess")],
            [(picas, "picas"), (centros, "centros")],
        ]
    )
    keeps_history = s.chance(0.25)
    if s.chance(0.6 if keeps_history else 0.1):
        columns = [(s.pick(["#", "Try", "No.", "Turn"]), "turn"), *columns]
    left, wall, right = s.pick(
        [("| ", " | ", " |")] * 4
        + [
            ("", " | ", ""),
            ("", "   ", ""),
            ("", "\t", ""),
            ("* ", " * ", " *"),
            ("|| ", " || ", " ||"),
        ]
    )
    edge = s.pick("---=*")
    if s.unicode:
        left, wall, right = (part.replace("|", "│") for part in (left, wall, right))
        edge = "─"
    align = s.pick("^^<>")
    widths = [max(len(title), 9 if value == "guess" else 2) for title, value in columns]
    header = (
        left + wall.join(f"{title:{align}{w}}" for (title, _), w in zip(columns, widths)) + right
    )
    row = s.show(
        left
        + wall.join(f"{{{value}:{align}{w}}}" for (_, value), w in zip(columns, widths))
        + right
    )
    if keeps_history:
        row = join("for turn, guess, picas, centros in history:", indent(row))
    rule = s.show(
        "".join("+" if c == "|" else edge for c in header) if s.chance(0.6) else edge * len(header)
    )
    outer, inner = s.pick([(rule, rule)] * 3 + [("", rule), (rule, ""), ("", "")])
    return join(outer, s.show(header), inner, row, outer)


def write(s: Student) -> str:
    s.name(number="number|number|number|code|combination")
    for_secret, for_guess = s.pick(PROMPTS)
    reveal = s.say(REVEALS)
    victory = join(
        s.announce(VICTORIES),
        s.maybe(
            0.3,
            "<It took you {turn} guess(es).|Guesses used: {turn}/10|Score: {110 - 10 * turn}|Sorry, player 1, you lose.>",
        ),
    )
    defeat = join(
        s.announce(DEFEATS),
        s.maybe(
            0.35,
            "<Better luck next time!|Maybe you will win next time.|Good try, though.|Don't give up!>",
        ),
    )
    verdict = when("centros == 3", victory, defeat)
    return fill(
        PROGRAM,
        places="PLACES = " + s.names(PLACES),
        spell="return " + s.pick(SPELLINGS),
        ask=when("turn == 0", s.ask(for_secret), s.ask(for_guess)),
        refuse=s.maybe(0.65, REFUSALS),
        accept=s.maybe(0.08, "<You entered {answer}|OK|Digit {n} is {answer}.>"),
        report=join(s.separator(), table(s) if s.chance(0.6) else s.say(SENTENCES), s.separator()),
        banner=join(
            s.banner(0.92, TITLES, RULES),
            s.maybe(
                0.25,
                "<Player 1, choose a secret $number.|Guesser, look away!|First, set the $number.>",
            ),
        ),
        hide=join(s.say(SECRET_SET), s.ask(PAUSES), s.clear(), s.maybe(0.3, STARTS)),
        before=join(
            s.say(TURNS) if s.chance(0.9) else "",
            when(
                "turn == 10", s.maybe(0.15, "<Last chance!|Final guess: get it right or you lose!>")
            ),
        ),
        echo=s.maybe(0.25, "<You guessed|Your guess:|Checking> {guess}"),
        after=join(
            when("centros == 2", s.maybe(0.2, "<So close!|Almost there!|One more centro to win!>")),
            when(
                "picas + centros == 0",
                s.maybe(0.2, "<None of those digits are in the $number.|Nothing!|Ice cold.>"),
            ),
            when(
                "picas == 3",
                s.maybe(
                    0.12, "<All the right digits, in the wrong order!|Three picas! Shuffle them.>"
                ),
            ),
            when("turn < 10", s.maybe(0.35, MISSES)),
        ),
        ending=join(
            s.game_over(),
            s.pick(
                [join(verdict, reveal)] * 5
                + [join(reveal, verdict), when("centros == 3", victory, join(defeat, reveal))]
            ),
            s.farewell(),
        ),
    )
