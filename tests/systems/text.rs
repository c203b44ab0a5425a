//! Accents, line endings and buffers, in each language.

use crate::lab::{GREETING, Lab, PYTHON, is_windows};
use crate::support::assert_has;

const JAVA: &str = r#"public class Main {
    public static void main(String[] args) {
        java.util.Scanner input = new java.util.Scanner(System.in);
        System.out.print("Name: ");
        System.out.println("Hello, " + input.nextLine() + "!");
        System.out.printf("Age: ");
        System.out.printf("Next year: %d%n", input.nextInt() + 1);
    }
}
"#;

const C: &str = r#"#include <stdio.h>
int main(void) {
    char name[20];
    int age;
    printf("Name: ");
    scanf("%19s", name);
    printf("Hello, %s!\nAge: ", name);
    scanf("%d", &age);
    printf("Next year: %d\n", age + 1);
    return 0;
}
"#;

#[track_caller]
fn passes_exactly(file: &str, source: &str) {
    let lab = Lab::expecting(GREETING);
    let suite = lab.read("suite.md").replace('\n', "\r\n");
    let lab = (lab.with("suite.md", suite)).with(file, source.replace('\n', "\r\n"));
    lab.expect("pass", &format!("--match exact '{file}'"));
}

#[test]
#[ignore = "needs Python"]
fn python_passes_exactly() {
    passes_exactly("mon travail/été 1.py", PYTHON);
}

#[test]
#[ignore = "needs Java"]
fn java_passes_exactly() {
    passes_exactly("mon travail/Main.java", JAVA);
}

#[test]
#[ignore = "needs a C compiler"]
fn c_passes_exactly_without_flushing() {
    passes_exactly("mon travail/main 1.c", C);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_bad_pointer_is_explained() {
    let program = C.replace("return 0;", "return *(volatile int *)0;");
    let lab = Lab::expecting(GREETING).with("main.c", program);
    assert_has(&lab.expect("crashed", "main.c"), "a bad pointer or index");
}

#[test]
#[ignore = "needs Python"]
fn python_reads_files_as_utf_8_and_can_clear_the_screen_and_ask_for_a_secret() {
    let program = "import getpass, os\n\
        secret = getpass.getpass('Secret: ')\n\
        os.system('clear')\n\
        print(open('word.txt').read(), secret)";
    let lab = Lab::expecting("Secret: <<12>>\n<THE SCREEN CLEARS>\nçà 12");
    (lab.with("work/main.py", program)
        .with("work/word.txt", "çà"))
    .expect("pass", "work");
}

#[test]
#[ignore = "needs Python"]
fn reading_single_keys_as_only_windows_can_is_left_to_a_person() {
    let program = format!("import msvcrt\n{PYTHON}msvcrt.getch()");
    let lab = Lab::expecting(GREETING).with("main.py", program);
    let need = if is_windows() { "a console" } else { "msvcrt" };
    assert_has(&lab.expect("needs-review", "--sleep 2 main.py"), need);
}
