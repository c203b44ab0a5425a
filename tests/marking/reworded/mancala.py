"""Mancala: one rules core, and the ways to word and draw it."""

from string import Template

from .student import Student, fill, indent, join, when

PROGRAM = '''\
@setup
WORDS = "zero one two three four five".split()
rows = [[3] * 5, [3] * 5]
stores = [0, 0]


def sow(player, hole):
    """Make the move, and say whether the last chip met an empty hole."""
    ring = rows[player] + rows[1 - player] + [stores[player]]
    place = hole - 1
    hand = ring[place]
    ring[place] = 0
    captured = False
    while hand > 0:
        place = (place + 1) % 11
        hand -= 1
        if hand == 0 and place != 10 and ring[place] == 0:
            place = 10
            captured = True
        ring[place] += 1
    rows[player] = ring[:5]
    rows[1 - player] = ring[5:10]
    stores[player] = ring[10]
    return captured


def show():
    p1, p2 = NAMES
    s1, s2 = stores
    @show


def ask_hole(who):
    while True:
        @ask
        answer = answer.strip()
        if answer in ["1", "2", "3", "4", "5"]:
            return int(answer)
        @refuse


def main():
    p1, p2 = NAMES
    @banner
    show()
    player = 0
    turn = 0
    while True:
        turn += 1
        who, other = NAMES[player], NAMES[1 - player]
        @before
        hole = ask_hole(who)
        chips = rows[player][hole - 1]
        had = stores[player]
        captured = sow(player, hole)
        mine, theirs = stores[player], stores[1 - player]
        s1, s2 = stores
        @comment
        show()
        @after
        if mine >= 3:
            break
        player = 1 - player
    @ending


main()
'''

NAMES = ["Player 1|Player 2"] * 9 + [
    "Player one|Player two",
    "Player One|Player Two",
    "P1|P2",
    "P1|P2",
    "Player1|Player2",
    "Player #1|Player #2",
    "PLAYER 1|PLAYER 2",
    "Player 1 (green)|Player 2 (blue)",
    "Green|Blue",
    "First player|Second player",
    "Player A|Player B",
]
TITLES = """
    <MANCALA|Mancala|M A N C A L A|~ Mancala ~>
    Welcome to <Mancala|the game of Mancala|my Mancala game><!|.|, players 1 and 2!>
    Mancala: <Player 1 vs Player 2|a game for 2 players|first to 3 wins>
"""
RULES = [
    "<Each player has|You both get> <5|five> ${hole}s with <3|three> ${chip}s in each.",
    "Player 1 <has|owns> the bottom row<, Player 2 the top| and goes first| and the left $store>.",
    "<On your turn, type|Pick|Enter> a $hole <from 1 to 5|(1-5)|number> to move its ${chip}s.",
    "The ${chip}s go <counter-clockwise|round one at a time>, skipping the other player's $store.",
    "If your last $chip lands in an empty $hole, <you score it|it goes to your $store|you win it>.",
    """The first player to <get|collect> <3|three> ${chip}s <in their $store |>wins<!|.>
    Get 3 ${chip}s in your $store to win<!|, or you lose.>
    Player 1 wins with 3 in the left $store, and Player 2 wins with 3 in the right.
    The winner is whoever scores 3 points first.""",
]
PROMPTS = """
    {who}: Enter position to start moving chips at:
    {who}: Enter <a|the> position to <start moving|move|take> ${chip}s from
    {who}, <choose|pick|select|please enter> a $hole< (1-5)| [1-5]| from 1 to 5|>
    {who}<,|:| -> which $hole< do you want to play| will you empty|>?
    {who}'s <turn|move|go><|. Enter a number 1-5| - pick a $hole>
    <Enter|Type> a $hole <number |>for {who}
    <Your move|You're up|Go ahead>, {who}
    [{who}] <$hole|move|position>
    It is {who}'s turn.\\n<Where do you want to start?|Choose a $hole (1, 2, 3, 4 or 5)>
    {who}
"""
BARE_PROMPTS = "<Pick a $hole (1-5)|Which $hole?|Your move|Enter position|Move>"
TURNS = """
    <It's|It is|Now it's> {who}'s turn<.|!|>
    <--- {who} ---|== {who} to move ==|Current player: {who}|{who} is up>
    <Turn|Move> {turn}<:| -> {who}
"""
COUNTERS = "<Turn {turn}|Move #{turn}|--- Round {(turn + 1) // 2} ---|Moves so far: {turn - 1}>"
REFUSALS = """
    <Invalid|Bad|Illegal> <input|move|position|choice><.|!|, try again.>
    <Please enter|It must be|Error: expected> a number <between 1 and 5|from 1 to 5|1-5><.|!>
    <Sorry, |Oops! |>'{answer}' is not a <valid |>$hole.
    <Try again|Nope|That won't work|You can't do that>, {who}.
    There are only <5|five> ${hole}s!
"""
ECHOES = """
    <You|{who}> <chose|picked|selected|played> <$hole |position |>{hole}<.|>
    {who} <picks up|sows|takes> {chips} $chip(s) from $hole <{hole}|{WORDS[hole]}>.
    <Moving|Sowing> {chips} ${chip}s...
    <OK|Got it|Nice move|Move accepted><.|!>
"""
CAPTURES = """
    The last $chip <landed in|hit> an empty $hole<!|, so it goes to the $store.>
    <Capture!|Empty $hole! Bonus point.|{who} wins a $chip!|{who} steals the last $chip.>
"""
POINTS = """
    {who} <scores|scored|gets a point><!|.| (total {mine})>
    <+{mine - had} for {who}|{who} now has {mine} in their $store.|Look out, {other}!>
"""
SCORES = """
    <Score|SCORE|Current score|Stores>: <{s1} - {s2}|{p1} {s1}, {p2} {s2}|{s1} to {s2}>
    {p1}: {s1}<   |, |\\n>{p2}: {s2}
    {p1} has {s1} ${chip}s and {p2} has {s2}.
    {p1} {s1}/3 vs {p2} {s2}/3
"""
LEADS = (
    "{who} <is winning|is in the lead|leads by {mine - theirs}|needs {3 - mine} more to win><.|!>"
)
WINS = """
    {who} <wins|WINS|won|has won><!|!!!|.| the game!>
    {who} wins<!|| with {mine} ${chip}s!| in {turn} moves.>
    <The winner is|Winner:|And the winner is...|Victory goes to> {who}<!|>
    {who} is <the winner|the champion|victorious>!
    <Congratulations|Congrats|Well done><,|> {who}<, you win!|! You won!|, you are the winner!|!>
    {who} <beats|defeats|wins against> {other}< {mine} to {theirs}|>!
    {who} <got 3 ${chip}s first and wins|takes the game>.
"""
CONSOLATIONS = """
    <Better luck next time|Sorry|Good try|Hard luck>, {other}<.|!>
    {other} <loses|lost|did not win this time><.| :(>
    {other}, <you lose|maybe you will win the next one|you only got {theirs}>.
"""
TOTALS = """
    Final score: <{s1} - {s2}|{p1} {s1}, {p2} {s2}>
    <The game took|That was|Finished after> {turn} <moves|turns>.
"""


def text_board(s: Student) -> str:
    cell = s.pick(["{:2}", "{}", "[{}]", "({:2})", " {:2} ", "{:02}", "{:^3}"])
    gap = s.pick([" ", "  ", "\t"] if cell[0] in "[(" else [" ", "|", " | ", "  ", "\t"])
    edge = "-" if not s.unicode else "─"
    if s.unicode:
        gap = gap.replace("|", "│")
    count = (
        s.pick(["n"] * 7 + ['n or "."', 'n or "-"', '"o" * n or " "']) if "02" not in cell else "n"
    )
    prepare = [
        f"top = {gap!r}.join({cell!r}.format({count}) for n in rows[1][::-1])",
        f"low = {gap!r}.join({cell!r}.format({count}) for n in rows[0])",
        f"nums = {gap!r}.join({cell!r}.format(n) for n in range(1, 6))",
        f"back = {gap!r}.join({cell!r}.format(n) for n in range(5, 0, -1))",
        f"gap, rule = ' ' * len(low), {edge!r} * len(low)",
    ]
    layouts = [
        ["     {top}", "{s1:3}  {gap}  {s2}", "     {low}"],
        [
            "     {back}",
            "     {rule}",
            "     {top}",
            "[{s1}]  {gap}  [{s2}]",
            "     {low}",
            "     {rule}",
            "     {nums}",
        ],
        [
            "+---+{rule}+---+",
            "|   |{top}|   |",
            "| {s1} +{rule}+ {s2} |",
            "|   |{low}|   |",
            "+---+{rule}+---+",
        ],
        ["{p2}: {top}  $store: {s2}", "{p1}: {low}  $store: {s1}"],
        ["{p2}", "    {top} | {s2}", "{s1} | {low}", "{p1}"],
        ["{p1} {rows[0]} $store = {s1}", "{p2} {rows[1]} $store = {s2}"],
        [
            "Top:    {top}",
            "Bottom: {low}",
            "$hole:  {nums}",
            "Left $store: {s1}, right $store: {s2}",
        ],
        [
            "{p1} has ${hole}s {rows[0]} and {s1} in the $store.",
            "{p2} has ${hole}s {rows[1]} and {s2} in the $store.",
        ],
        ["{rows[1][::-1]}", "{rows[0]}", "{stores}"],
    ]
    lines = [s.show(Template(line).substitute(s.words)) for line in s.pick(layouts)]
    heading = s.maybe(0.25, "<Board|Current board|The board is now>:")
    return join(*prepare, s.separator(), heading, *lines, s.separator())


def window(s: Student) -> tuple[str, str]:
    """The code that opens the window, and the code that draws the board in it."""
    module, opener = s.pick(
        [("from graphics import graphics", "graphics"), ("import graphics", "graphics.graphics")]
    )
    title = s.pick(["MANCALA", "MANCALA", "Mancala", "mancala", "Mancala Game"])
    size, step, left, top = s.pick(
        [
            (90, 100, 5, 105),
            (80, 100, 10, 110),
            (70, 90, 45, 100),
            (96, 98, 8, 100),
            (60, 80, 80, 120),
        ]
    )
    drop = size + s.pick([4, 10, 10])
    colours = s.pick(
        [["green", "blue"]] * 4
        + [["dark green", "navy"], ["#228b22", "#1e90ff"], ["red", "purple"], ["brown", "brown"]]
    )
    shape = s.pick(
        ["gui.rectangle(x, y, w, h, colour)"] * 2
        + ["gui.ellipse(x + w // 2, y + h // 2, w, h, colour)"]
    )
    font = s.pick([16, 20, 25, 30])
    outline = s.pick(["", "", 'gui.rectangle(x - 2, y - 2, w + 4, h + 4, "black")'])
    number = f"gui.text(x + w // 2 - {font // 3}, y + h // 2 - {font // 2}, {s.pick(['str(n)', 'n'])}, {s.pick(['white'] * 4 + ['yellow', 'black'])!r}, {font})"
    pips = "for k in range(n):\n    gui.ellipse(x + 12 + 9 * (k % 5), y + 10 + 9 * (k // 5), 6, 6, 'white')"
    setup = join(
        module,
        f"gui = {opener}(700, 300, {title!r})\nCOLOURS = {colours!r}\n\n",
        "def place(x, y, w, h, colour, n):",
        indent(join(outline, shape, s.sometimes(0.12, pips), number)) + "\n\n",
    )
    labels = s.pick([("p1", "p2"), ("'Player 1'", "'Player 2'")])
    right = left + 6 * step
    headings = join(
        f"gui.text({s.pick([230, 250, 280])}, {s.pick([5, 15, 25])}, {s.pick([title, 'MANCALA'])!r}, 'orange', {s.pick([24, 30, 35])})",
        f"gui.text({left}, {top - 35}, {labels[0]}, 'black', 14)",
        f"gui.text({right}, {top - 35}, {labels[1]}, 'black', 14)",
    )
    ends = join(
        f"place({left}, {top}, {size}, {size + drop}, COLOURS[0], s1)",
        f"place({right}, {top}, {size}, {size + drop}, COLOURS[1], s2)",
    )
    holes = join(
        "for i in range(5):",
        f"    place({left + step} + {step} * i, {top + drop}, {size}, {size}, COLOURS[0], rows[0][i])",
        f"    place({right - step} - {step} * i, {top}, {size}, {size}, COLOURS[1], rows[1][i])",
        s.sometimes(
            0.2,
            f"    gui.text({right - step + size // 2} - {step} * i, {top - 16}, str(i + 1), 'grey', 9)\n"
            f"    gui.text({left + step + size // 2} + {step} * i, {min(top + drop + size, 288)}, str(i + 1), 'grey', 9)",
        ),
    )
    backdrop = f"gui.rectangle(0, 0, 700, 300, {s.pick(['white', 'tan', 'light grey'])!r})"
    draw = join(
        s.pick(["gui.clear()", "gui.clear()", "gui.clear()\n" + backdrop, backdrop]),
        *s.pick([(headings, ends, holes), (holes, ends, headings), (ends, holes, headings)]),
        s.sometimes(0.15, "gui.text(10, 10, f'Score: {s1} - {s2}', 'black', 12)"),
        s.sometimes(0.1, "gui.text(540, 10, 'First to 3 wins', 'black', 11)"),
        s.sometimes(
            0.25,
            when(
                "max(stores) >= 3",
                "gui.text(270, 62, (p1 if s1 >= 3 else p2) + ' wins!', 'red', 16)",
            ),
        ),
        s.pick(["gui.update_frame(30)", "gui.update_frame(60)", "gui.update()"]),
    )
    return setup, draw


def write(s: Student) -> str:
    s.name(
        hole="hole|hole|pit|pocket|cup",
        chip="chip|chip|stone|seed|marble",
        store="store|store|mancala|bank|goal",
    )
    drawn, printed = s.pick(
        [(True, False)] * 4 + [(True, True)] * 2 + [(False, True)] * 3 + [(False, False)]
    )
    setup, draw = window(s) if drawn else ("", "")
    heads_turns = s.chance(0.25)
    wipe = s.clear() if printed and s.chance(0.12) else ""
    return fill(
        PROGRAM,
        setup=join(setup, "NAMES = " + s.names(NAMES)),
        show=join(draw, text_board(s) if printed else ""),
        ask=s.ask(BARE_PROMPTS if heads_turns and s.chance(0.7) else PROMPTS),
        refuse=s.maybe(0.65, REFUSALS),
        banner=s.banner(0.65, TITLES, RULES),
        before=join(s.separator(), s.maybe(0.2, COUNTERS), s.say(TURNS) if heads_turns else ""),
        comment=join(
            wipe,
            s.maybe(0.35, ECHOES),
            when(
                "chips == 0",
                s.maybe(0.25, "<That $hole is empty|Nothing to sow><.|, so you lose your turn.>"),
            ),
            when("captured", s.maybe(0.25, CAPTURES)),
            when(
                "mine > had",
                s.maybe(0.25, POINTS),
                s.maybe(0.2, "<No points this turn.|No score.>"),
            ),
        ),
        after=join(s.maybe(0.3, SCORES), when("theirs < mine < 3", s.maybe(0.15, LEADS))),
        ending=join(
            s.game_over(),
            s.announce(WINS),
            s.maybe(0.25, CONSOLATIONS),
            s.maybe(0.3, TOTALS),
            s.farewell(),
        ),
    )
