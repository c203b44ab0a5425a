//! A program cannot tell a warm start from a cold one. `Lab::check` compares the two reports.

use std::net::TcpListener;

use crate::lab::{Checked, IS_WARM, Lab, block};

/// Two cases, so that the second follows whatever the first did.
fn lab(dialogue: &str, main: &str) -> Lab {
    Lab::new()
        .with("suite.md", block(dialogue).repeat(2))
        .with("work/main.py", main)
}

#[track_caller]
fn starts(lab: &Lab, flags: &str) -> Checked {
    Checked::from(lab.parlour_once(&format!("check suite.md work --format json -j1 {flags}")))
}

#[test]
#[ignore = "needs Python"]
fn python_starts_warm_unless_it_is_told_not_to() {
    let main = format!("import os\nprint({IS_WARM})");
    starts(&lab("True", &main), "").is("pass");
    starts(&lab("False", &main), "--cold").is("pass");
}

#[test]
#[ignore = "needs Python"]
fn a_program_finds_all_as_usual() {
    let mut bare = Lab::new().with_bare_python();
    for (main, printed) in [
        (
            "print(__name__, __file__, __doc__, __spec__)",
            "__main__ main.py None None",
        ),
        (
            "print([name for name in globals() if name[0] != '_'])",
            "[]",
        ),
        (
            "import sys; print(sys.argv, sys.path[0], 'parlour-' in str(sys.path[1:]))",
            "['main.py'] . False",
        ),
        (
            "import sys; print(sys._getframe().f_back, sys.getrecursionlimit())",
            "None 1000",
        ),
        (
            "import os; print([os.isatty(n) for n in range(6)].count(True), os.listdir())",
            "3 ['main.py']",
        ),
        (
            "import os; print(len(os.listdir('/proc/self/fd')), os.path.expanduser('~'))",
            "4 .",
        ),
        (
            "import os; print([name for name in os.environ if 'PARLOUR' in name or 'NPATH' in name])",
            "[]",
        ),
        (
            "import getpass; print(getpass.getpass('? '), input('? '))",
            "? <<a>>\n\n? <<b>>\na b",
        ),
        (
            "import atexit; atexit.register(print, 'last'); print('first', end=' ')",
            "first last",
        ),
        (
            "import threading; threading.Timer(0.05, print, ['late']).start()",
            "late",
        ),
        (
            "class A:\n    def __del__(self): print('gone')\nkept = A()",
            "gone",
        ),
        (
            "kept = open('/dev/tty', 'w', 9999); kept.write('unflushed')",
            "unflushed",
        ),
        (
            "import sys; sys.kept = open('/dev/tty', 'w', 9999); sys.kept.write('hid')",
            "hid",
        ),
        (
            "import math; math.kept = open('/dev/tty', 'w', 9999); math.kept.write('hid')",
            "hid",
        ),
        (
            "import math; print(hasattr(math, 'note')); math.note = 1",
            "False",
        ),
        (
            "import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))",
            "<class '__main__.A'>",
        ),
        (
            "import inspect\ndef f(): pass\nprint(inspect.getsource(f))",
            "def f(): pass",
        ),
        (
            "import multiprocessing as m\ndef f(n): return n + 1\nif __name__ == '__main__':\n    \
             p = m.get_context('spawn').Process(target=f, args=[1]); p.start(); p.join(); print(p.exitcode)",
            "0",
        ),
    ] {
        bare = bare
            .with("suite.md", block(printed).repeat(2))
            .with("work/main.py", main);
        bare.check("-j1 work").is("pass");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_failure_reads_the_same() {
    for (main, words) in [
        ("def f(): 1 / 0\nf()", "line 1, in f"),
        ("def f(): f()\nf()", "RecursionError"),
        ("import helper\nhelper.f()", "def f(): raise KeyError"),
        ("import broken", "SyntaxError"),
        ("print('a'", "SyntaxError"),
        ("raise SystemExit(3)", "3"),
        ("raise KeyboardInterrupt", "SIGINT"),
        ("import os; os.abort()", "SIGABRT"),
    ] {
        let lab = lab("Hi", &format!("{main}\nprint()"))
            .with("work/helper.py", "def f(): raise KeyError")
            .with("work/broken.py", "def f(:");
        let checked = lab.check("-j1 work");
        assert!(
            !checked
                .is("crashed")
                .says(words)
                .message()
                .contains("sitecustomize")
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn chance_is_fresh_in_each_case() {
    let report = starts(&lab("?", "import random\nprint(random.random())"), "").json;
    assert_ne!(report["cases"][0]["message"], report["cases"][1]["message"]);
}

#[test]
#[ignore = "needs Python"]
fn a_programs_own_modules_come_before_the_librarys() {
    // An installed package can import `random` before any program starts.
    let bare = |printed, main: &str| lab(printed, main).with_bare_python();
    let own = "def choice(_): return 'mine'";
    let main = "import random\nprint(random.choice('a'))";
    bare("mine", main)
        .with("work/random.py", own)
        .check("work")
        .is("pass");
    let later = format!("import sys; sys.path.insert(0, 'lib')\n{main}");
    bare("mine", &later)
        .with("work/lib/random.py", own)
        .check("work")
        .is("pass");
    // The library's `random` imports this one.
    bare("a", main)
        .with("work/bisect.py", "")
        .check("work")
        .is("crashed");
    let rewrites = "open('words.py', 'w').write('HI = 2')\nimport words\nprint(words.HI)";
    lab("2", rewrites)
        .with("work/words.py", "HI = 1")
        .check("work")
        .is("pass");
}

#[test]
#[ignore = "needs Python"]
fn arguments_and_processor_time_are_each_cases_own() {
    let case = |word| {
        format!(
            "<!-- parlour: args={word} -->\n{}",
            block(&format!("['{word}']"))
        )
    };
    let main = "import sys, time\nwhile time.process_time() < 0.2: pass\nprint(sys.argv[1:])";
    let lab = lab("", main).with("suite.md", ["a", "é", "c", "d"].map(case).concat());
    lab.check("-j1 --time 0.5 work").is("pass");
}

#[test]
#[ignore = "needs Python"]
fn a_case_cannot_reach_the_warm_process_or_the_network() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    for attempt in [
        "os.kill(os.getppid(), 0)",
        "open('/proc/%d/mem' % os.getppid(), 'rb')",
        "os.readlink('/proc/%d/fd/0' % os.getppid())",
        "open('../python/sitecustomize.py', 'a')",
        "open('../note', 'w')",
        &format!("socket.create_connection(('127.0.0.1', {port}))"),
    ] {
        let main = format!(
            "import os, socket\ntry: {attempt}\n\
             except PermissionError: print('refused')\nelse: print('allowed')"
        );
        starts(&lab("refused", &main), "").is("pass");
        starts(&lab("allowed", &main), "--no-confine").is("pass");
    }
}

#[test]
#[ignore = "needs Python"]
fn an_installation_is_set_up_once_and_may_force_a_cold_start() {
    for (setting_up, printed) in [
        ("open(LOG, 'a').write('+')", "True"),
        ("print(end='+', flush=True)", "+False"),
    ] {
        let lab = lab(printed, &format!("import os\nprint({IS_WARM})"));
        let line = setting_up.replace("LOG", &format!("{:?}", lab.path("log")));
        let lab = lab.with(
            "hook.pth",
            format!("import sys; 'done' in vars(sys) or {line}; sys.done = 1"),
        );
        let lab = lab.with_bare_python();
        lab.shell("mv hook.pth bare/lib/*/site-packages");
        starts(&lab, "").is("pass");
        assert!(printed != "True" || lab.read("log") == "+");
    }
}

#[test]
#[ignore = "needs Python"]
fn seeds_files_and_the_end_of_input_work_warm() {
    let main = format!(
        "import os, random, sys\nassert {IS_WARM}\n\
         said = sys.stdin.read().split()\n\
         if os.path.exists('data'): open('out', 'w').write(open('data').read() + '!')\n\
         print(len(said), random.random() if sys.stdin.isatty() else 'piped')"
    );
    let case = |seed, number| {
        format!(
            "<!-- parlour: format=2 seed={seed} files=data -->\n{}\n\
             <!-- parlour: writes=out -->\n```text\nHi!\n```\n\n",
            block(&format!("<<a>>\n<END OF INPUT>\n1 {number}"))
        )
    };
    // The first numbers of Python's generator for these seeds.
    let suite = case(0, "0.8444218515250481") + &case(1, "0.13436424411240122");
    let lab = lab("", &main)
        .with("suite.md", suite)
        .with("data", "Hi")
        .with("pairs/a.in", "a b")
        .with("pairs/a.out", "2 piped\n");
    starts(&lab, "").is("pass");
    Checked::from(lab.parlour_once("check pairs work --format json")).is("pass");
}

#[test]
#[ignore = "needs Python"]
fn exit_functions_of_the_installation_run_after_the_programs() {
    let lab = lab(
        "first\nsecond",
        "import atexit\natexit.register(print, 'first')",
    );
    let hook =
        "import atexit, sys; 'done' in vars(sys) or atexit.register(print, 'second'); sys.done = 1";
    let lab = lab.with("hook.pth", hook).with_bare_python();
    lab.shell("mv hook.pth bare/lib/*/site-packages");
    lab.check("work").is("pass");
}

#[test]
#[ignore = "needs Python"]
fn students_share_an_interpreter_and_nothing_else() {
    let secretive = "import helper, random, re\nprint('None')";
    let curious = "import os, sys\n\
        ours = os.environ['HOME'] + '/../python/'\n\
        assert not any(b'SECRET' in open(ours + name, 'rb').read()\n    \
            for name in os.listdir(ours) if name.endswith('.pyc') and name != 'program.pyc')\n\
        assert sys.path[0] == os.getcwd() and os.system('cls >/dev/null') == 0\n\
        print(sys.modules.get('random'))";
    let lab = Lab::expecting("None")
        .with("class/a/main.py", secretive)
        .with("class/a/helper.py", "SECRET = 1")
        .with("class/b/other.py", curious)
        .with("class/c/deep/down/main.py", curious)
        .with("class/c/notes.txt", "")
        .with_bare_python();
    let hook = format!(
        "import sys; 'done' in vars(sys) or open({:?}, 'a').write('+'); sys.done = 1",
        lab.path("log")
    );
    let lab = lab.with("hook.pth", hook);
    lab.shell("mv hook.pth bare/lib/*/site-packages");
    lab.parlour_once("grade suite.md class --out out -j1");
    let grades = lab.read("out/grades.csv");
    assert_eq!(grades.matches(",1,1,graded,").count(), 3, "{grades}");
    // A program that starts at another depth needs an interpreter of its own.
    assert_eq!(lab.read("log"), "++");
}
