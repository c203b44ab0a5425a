"""The pebble game: one rules core, and the ways to word it and lay out its board."""

from .student import Student, fill, indent, join, when

PROGRAM = """\
import random

@names
WORDS = "zero one two three four five six seven eight nine ten".split()
WAYS = {"L": "left", "R": "right"}
board = []  # For each row, the dishes of X and of O.


def home(row, player):
    return 0 if player == 0 else row + 5


def landing(row, player, direction):
    step = -1 if direction == "L" else 1
    dish = board[row][player] + step
    if dish == board[row][1 - player]:
        dish += step
    return dish if 0 <= dish <= row + 5 else None


def finished(player):
    return sum(board[row][player] == home(row, 1 - player) for row in range(len(board)))


def show():
    @show


def ask_size():
    most = 10
    while True:
        @ask_size
        try:
            if 1 <= int(answer) <= most:
                return int(answer)
            @bad_size
        except ValueError:
            @not_a_number
            continue


def ask_ai():
    while True:
        @ask_ai
        if answer.strip().lower() in ["true", "false"]:
            return answer.strip().lower() == "true"
        @bad_ai


def ask_row(who):
    most = len(board)
    while most > 1:
        @ask_row
        try:
            if 1 <= int(answer) <= most:
                return int(answer) - 1
            @bad_row
        except ValueError:
            @not_a_number
            continue
    return 0


def ask_direction(who, row, player):
    while True:
        @ask_direction
        direction = answer.strip().upper()
        if direction not in WAYS:
            @bad_direction
            continue
        if landing(row, player, direction) is not None:
            return direction
        way = WAYS[direction]
        @blocked


def choose():
    for direction in "LR":
        rows = [row for row in range(len(board)) if landing(row, 1, direction) is not None]
        if rows:
            return random.choice(rows), direction


def main():
    @banner
    size = ask_size()
    for row in range(size):
        board.append([0, row + 5])
    @sized
    ai = ask_ai()
    @ready
    show()
    player = 0
    turn = 0
    while True:
        turn += 1
        who, other = NAMES[player], NAMES[1 - player]
        computer = ai and player == 1
        @before
        if computer:
            row, direction = choose()
        else:
            row = ask_row(who)
            direction = ask_direction(who, row, player)
        way = WAYS[direction]
        start, end = board[row][player], landing(row, player, direction)
        board[row][player] = end
        hopped = abs(end - start) == 2
        sent = hopped and end != home(row, 1 - player)
        if sent:
            board[row][1 - player] = home(row, 1 - player)
        @comment
        show()
        @after
        if finished(player) == size:
            break
        player = 1 - player
    @ending


main()
"""

NAMES = (
    ["X|O"] * 7
    + ["Player X|Player O"] * 4
    + [
        "Player 1|Player 2",
        "Player 1 (X)|Player 2 (O)",
        "Player one (X)|Player two (O)",
        "Player One|Player Two",
        "'X'|'O'",
        "Team X|Team O",
        "Crosses|Noughts",
    ]
)
TITLES = """
    <PEBBLE GAME|The Pebble Game|P E B B L E S|Pebble Race: X vs O>
    Welcome to <the pebble game|Pebbles|the Great Pebble Race><!|.>
"""
RULES = [
    "<Player 1 is X and player 2 is O|X starts on the left and O on the right>. X <goes|moves> first.",
    "<The board has|You can play with> 1 to 10 ${row}s. The first has <6|six> ${dish}s.",
    "<Each turn, move|Move> one $pebble <left (L) or right (R)|1 step left or right>.",
    "<Hop|Jump> over the other $pebble to send it <home|back to the start><.|!>",
    "You cannot move off the <board|end of a $row>.",
    """<The first player to get|Whoever gets> all their ${pebble}s <across|to the other side> wins<.|!>
    X wins by reaching the right side. O wins by reaching the left side.
    To win, put every $pebble on your opponent's home.
    Get all your ${pebble}s across and you are the winner!""",
]
SIZE_PROMPTS = """
    Number of rows in game (1-10):
    How many ${row}s< do you want| would you like to play with|>?< (1-10)|| [1-10]>
    <Enter|Please enter|Choose> the number of ${row}s< (1-10)| between 1 and 10| (max 10)|>
    <Rows|Board size|Number of ${row}s>< (1 to 10)|>
"""
AI_PROMPTS = """
    <AI|Computer> as <2nd|second> player?< (true/false)|>
    <Play|Do you want to play> against the <computer|AI>? <(true/false)|[True/False]>
    <Should|Will> <O|player 2> be <the computer|an AI|a bot>? (true or false)
    <Type|Enter> true for <1 player|the AI>, false for <2 players|a friend>
    <Single player mode|Use AI|CPU opponent> (true/false)
"""
ROW_PROMPTS = """
    <Row|Row number|Row #>
    <Which|What> $row< do you want to move in|>?
    <Enter|Choose|Pick|Select> a $row< (1-{most})| from 1 to {most}|>
"""
NAMED_ROW_PROMPTS = """
    {who}<,|:> <choose|pick|enter> a $row< (1-{most})|>
    <{who}'s turn. Which $row?|[{who}] $row|Row for {who}>
"""
DIRECTION_PROMPTS = """
    <Direction|Dir|Move|Enter a direction> <(L/R)|[L/R]|(L or R)|(l/r)>
    <Left or right|Which way|Move left or right>? (L/R)
    <Type|Enter> L for left or R for right
    <(L)eft or (R)ight?|Direction for $row {row + 1} (L/R)>
"""
NAMED_DIRECTION_PROMPTS = "{who}<,|:> <which way? (L/R)|direction (L/R)|L or R?>"
NOT_NUMBERS = """
    <That's not|That is not|'{answer}' is not> a <number|whole number><.|!>
    <Please enter|Error: must be|I need> <an integer|a number>.
    <Invalid input.|Numbers only!|Must be an integer number.>
"""
OUT_OF_RANGE = """
    <Please enter a number|It has to be|Number must be> <between 1 and {most}|from 1 to {most}>.
    <Out of range|Invalid number|{answer} is not allowed|Too big or too small><.|!|, try again.>
"""
BAD_AI = (
    "<Please type true or false.|Invalid answer.|true/false only!|I don't understand '{answer}'.>"
)
BAD_DIRECTIONS = (
    "<L or R.|Please enter L or R.|Invalid direction!|'{answer}' is not a direction.|Huh?>"
)
BLOCKED = """
    <Cannot|You can't|{who} cannot> <move|go> {way}<|.|!| from there.>
    <Illegal move|Invalid move|Blocked|That would go off the board|No room to the {way}><.|!|, try again.>
"""
WITH_AI = "<AI enabled.|AI is on.|You are X, the computer is O.|Playing the computer. You won't win!|1 player mode>"
WITHOUT_AI = "<AI disabled.|AI is off.|Two player mode.|OK, 2 human players.|Player 1 is X, Player 2 is O.|No AI.>"
TURNS = """
    <** {who} **|-- {who} --|[{who}]|=== {who} ===|{who}:>
    <It's |It is |>{who}'s <turn|move|go><.|!|:|>
    <{who} to move|Current player: {who}|Your turn, {who}!|Now playing: {who}>
    <Turn|Move> <#|>{turn}<:| -> {who}
"""
AI_TURNS = "<** {who} (A.I) **|Computer's turn|The AI is thinking...|{who} (computer) to move|CPU:>"
AI_MOVES = """
    <Moved|AI moved|The computer moves|{who} moved|I move> {way} <on|in> $row <{row + 1}|{row + 1}|{WORDS[row + 1]}>.
    <Computer|AI|The bot> <chose|picks|plays> $row {row + 1}<,| and goes> <{way}|{direction}>
    <AI|CPU> move: {row + 1} {direction}
    {who} goes from $dish {start + 1} to $dish {end + 1} in $row {row + 1}.
"""
ECHOES = """
    <You|{who}> moved {way} <on|in> $row {row + 1}.
    <Moving {way}...|OK!|Good move.|You entered {row + 1} {direction}>
    {who}: $row {row + 1}, $dish {start + 1} to {end + 1}
"""
HOPS = """
    {who} <hops|jumped> over {other}<!|, who goes back home.>
    <{other} is sent home!|Hop!|Ouch! Back to the start, {other}.|{other} loses their place.>
"""
ARRIVALS = "<{who} made it across in $row {row + 1}!|{who} has won $row {row + 1}, for now.|That $pebble is at the end.>"
SCORES = """
    <Score|Finished|Across>: {NAMES[0]} {finished(0)}<,| -> {NAMES[1]} {finished(1)}
    {NAMES[0]}: {finished(0)}/{size}   {NAMES[1]}: {finished(1)}/{size}
    {who} needs {size - finished(player)} more to win.
    <Moves so far|Turns played>: {turn}
"""
WINS = """
    {who} <wins|WINS|won|has won><!|!!!|.| the game!| the race!>
    {who} wins<!|>
    <The winner is|Winner:|And the winner is...|Victory for> {who}<!|>
    {who} is <the winner|the champion|victorious>!
    <Congratulations|Congrats|Well done> {who}<, you win!|! You won!|, you got them all across!>
    {who} <beats|defeated|wins against> {other}!
"""
TOTALS = """
    {turn} <turns|moves><.|| in total.| were played.>
    <The game took|It took|Game finished in|Won in> {turn} <turns|moves>.
    <Total moves|Turns|Number of turns>: {turn}
"""
CONSOLATIONS = """
    <Better luck next time|Sorry|Nice try>, {other}<.|!>
    {other} <loses|lost|did not win|can win next time><.| :(>
"""


def text_board(s: Student) -> str:
    loop = "for row, (x, o) in enumerate(board):"
    if s.chance(0.08):
        sentence = s.say("""
            Row {row + 1}: X is <in $dish|at> {x + 1}, O is <in $dish|at> {o + 1}< (of {row + 6})|>
            Row {row + 1} has {row + 6} spaces, with X on {x + 1} and O on {o + 1}.
        """)
        return join(s.separator(), loop, indent(sentence), s.separator())
    left, wall, right, empties = s.pick(
        [("| ", " | ", " |", "   ._-")] * 4
        + [
            ("|", "|", "|", " _."),
            ("[", "][", "]", " _"),
            ("[ ", " ] [ ", " ]", " "),
            ("(", ") (", ")", " ."),
        ]
        + [
            ("", " ", "", "._-*"),
            ("", "", "", ".-_"),
            ("[", ", ", "]", "-_"),
            ("['", "', '", "']", " "),
        ]
        + [("", " | ", "", " ."), (": ", " : ", " :", " ")]
    )
    empty = s.pick(empties)
    if s.unicode:
        left, wall, right = (part.replace("|", "│") for part in (left, wall, right))
        empty = s.pick([empty, "·"])
    marks = s.pick([("X", "O")] * 9 + [("x", "o")])
    if s.colourful:
        marks = (f"\033[31m{marks[0]}\033[0m", f"\033[34m{marks[1]}\033[0m")
    label, margin = s.pick(
        [("", 0)] * 5
        + [
            ("  ", 2),
            ("{row + 1:2} ", 3),
            ("Row {row + 1:2}: ", 8),
            ("{row + 1:2}) ", 4),
            ("{row + 1:2}. ", 4),
        ]
    )
    tail = s.pick(["", "", "", "", "  <- row {row + 1}", "  ({row + 1})"]) if not margin else ""
    step, start = len(wall) + 1, margin + len(left)
    header = (
        f"print(' ' * {start} + ''.join(str(n + 1).ljust({step}) for n in range(len(board) + 5)))"
    )
    ruled = s.chance(0.15)
    rule = f"print(' ' * {margin} + {'+' + '-' * (step - 1)!r} * (%s) + '+')"
    body = join(
        f"dishes = [{empty!r}] * (row + 6)",
        f"dishes[x], dishes[o] = {marks!r}",
        f"line = {left!r} + {wall!r}.join(dishes) + {right!r}",
        rule % "row + 6" if ruled else "",
        f"print(f{label + '{line}' + tail!r})",
        "print()" if not ruled and s.chance(0.06) else "",
    )
    return join(
        s.separator(),
        s.maybe(0.2, "<Board|Current board|Here is the board>:"),
        header if step > 1 and s.chance(0.18) else "",
        loop,
        indent(body),
        rule % "len(board) + 5" if ruled else "",
        s.maybe(0.07, "<(X goes right, O goes left)|X = player 1, O = player 2>"),
        s.separator(),
    )


def write(s: Student) -> str:
    s.name(
        row="row|row|row|row|line|lane",
        dish="dish|cell|space|square",
        pebble="pebble|pebble|piece|stone",
    )
    heads_turns = s.chance(0.8)
    turn = s.say(TURNS) if heads_turns else ""
    ai_move, echo = s.say(AI_MOVES), s.maybe(0.3, ECHOES)

    def refusal(table: str) -> str:
        return s.say(table) if s.chance(0.9) else ""

    return fill(
        PROGRAM,
        names="NAMES = " + s.names(NAMES),
        show=text_board(s),
        ask_size=s.ask(SIZE_PROMPTS),
        bad_size=refusal(OUT_OF_RANGE),
        not_a_number=refusal(NOT_NUMBERS),
        ask_ai=s.ask(AI_PROMPTS),
        bad_ai=refusal(BAD_AI),
        ask_row=s.ask(ROW_PROMPTS if heads_turns and s.chance(0.85) else NAMED_ROW_PROMPTS),
        bad_row=refusal(OUT_OF_RANGE + "There is no $row {answer}."),
        ask_direction=s.ask(
            DIRECTION_PROMPTS if heads_turns or s.chance(0.3) else NAMED_DIRECTION_PROMPTS
        ),
        bad_direction=refusal(BAD_DIRECTIONS),
        blocked=s.say(BLOCKED),
        banner=s.banner(0.6, TITLES, RULES),
        sized=s.maybe(0.25, "<Playing with|OK,|Making a board of> <{size}|{WORDS[size]}> $row(s)."),
        ready=join(
            when("ai", s.say(WITH_AI), s.say(WITHOUT_AI)) if s.chance(0.75) else "",
            s.maybe(
                0.2, "<Let the race begin!|X goes first.|Starting game...|First one across wins!>"
            ),
        ),
        before=join(
            s.maybe(0.15, "<Turn {turn}|Move #{turn}|Round {(turn + 1) // 2}>"),
            when("computer", s.say(AI_TURNS), turn) if s.chance(0.6) else turn,
        ),
        comment=join(
            s.sometimes(0.07, when("not computer", s.clear())),
            when("computer", ai_move, echo),
            when("sent", s.maybe(0.35, HOPS)),
            when(
                "hopped and not sent",
                s.maybe(0.15, "{other} <is safe|stays put>: their home is taken."),
            ),
            when("end == home(row, 1 - player)", s.maybe(0.15, ARRIVALS)),
        ),
        after=s.maybe(0.2, SCORES),
        ending=join(
            s.game_over(),
            s.pick(
                [join(s.announce(WINS), s.say(TOTALS))] * 4
                + [join(s.say(TOTALS), s.announce(WINS))]
                + [s.announce("{who} <wins|won> <in|after> {turn} <turns|moves><!|.>")]
            ),
            when(
                "computer",
                s.maybe(0.2, "<The computer beat you!|You lose.|The machines win again.>"),
            ),
            s.maybe(0.25, CONSOLATIONS),
            s.farewell(),
        ),
    )
