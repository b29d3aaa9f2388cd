"""The PROTECT checker: each fault is found on its line, and its corrected twin is clean."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest

HEADER = "#include <R.h>\n#include <Rinternals.h>\n#include <stdbool.h>\n#include <string.h>\n"
NEW = "allocVector(REALSXP, 3)"

# «faulty¦clean» marks where the twins differ, and `//!` the line of the finding.
CASES = {
    "imbalance": {
        "missing_unprotect": f"SEXP a = PROTECT({NEW});\n«¦UNPROTECT(1);»\nreturn a; //!",
        "one_too_many": f"SEXP a = PROTECT({NEW});\nUNPROTECT(«2¦1»);\nreturn a; //!",
        "early_return": f"""SEXP a = PROTECT({NEW});
            if (LENGTH(x) == 0) {{ «¦UNPROTECT(1);» return a; }} //!
            UNPROTECT(1); return a;""",
        "warning_returns_but_error_does_not": f"""SEXP a = PROTECT({NEW});
            if (LENGTH(x) == 0) {{ «warning¦error»("empty"); return a; }} //!
            UNPROTECT(1); return a;""",
        "counter_not_raised": f"""int count = 0;
            if (TYPEOF(x) != REALSXP) {{ x = PROTECT(coerceVector(x, REALSXP)); «¦count++;» }}
            PROTECT({NEW}); count += 1;
            UNPROTECT(count); return x; //!""",
        "counter_in_loop": f"""int count = 0;
            for (int i = 0; i < LENGTH(x); i++) {{ PROTECT({NEW}); «count = 1¦++count»; }}
            UNPROTECT(count); return x; //!""",
        "loop_bound_as_count": f"""int n = LENGTH(x);
            for (int i = 0; i «<=¦<» n; i++) PROTECT({NEW});
            UNPROTECT(n); return x; //!""",
        "continue_skips_unprotect": f"""for (int i = 0; i < LENGTH(x); i++) {{
                PROTECT({NEW});
                if (REAL(x)[i] < 0) {{ «¦UNPROTECT(1);» continue; }}
                UNPROTECT(1);
            }}
            return x; //!""",
        "goto_skips_protect": f"""«¦PROTECT(x);» if (LENGTH(x) == 0) goto done;
            «PROTECT(x);¦» {NEW};
            done: UNPROTECT(1); return x; //!""",
        "switch_falls_through": f"""switch (TYPEOF(x)) {{
            case INTSXP: PROTECT({NEW}); «¦break;»
            default: PROTECT({NEW});
            }}
            UNPROTECT(1); return x; //!""",
        "flag_inverted": """bool copy = MAYBE_SHARED(x);
            if (copy) x = PROTECT(duplicate(x));
            if («!¦»copy) UNPROTECT(1);
            return x; //!""",
        "conditions_disagree": f"""if (TYPEOF(x) != REALSXP) PROTECT({NEW});
            UNPROTECT(TYPEOF(x) == «INTSXP¦REALSXP» ? 0 : 1);
            return x; //!""",
        "nil_as_flag": f"""SEXP a = «x¦R_NilValue»;
            if (LENGTH(x) > 1) a = PROTECT({NEW});
            if (a != R_NilValue) UNPROTECT(1);
            return x; //!""",
        "protect_for_reprotect": f"""PROTECT_INDEX at; PROTECT_WITH_INDEX(x, &at);
            do «PROTECT(x = {NEW})¦REPROTECT(x = {NEW}, at)»; while (REAL(x)[0] > 0);
            UNPROTECT(1); return x; //!""",
    },
    "unprotected": {
        "second_allocation": f"""SEXP a = «¦PROTECT»({NEW}); SEXP b = {NEW};
            REAL(b)[0] = REAL(a)[0]; //!
            «¦UNPROTECT(1);» return b;""",
        "two_fresh_arguments": """«¦SEXP one = PROTECT(ScalarReal(1));»
            SEXP a = lang3(x, mkString("a"), «ScalarReal(1)¦one»); //!
            «¦UNPROTECT(1);» return a;""",
        "install_beside_fresh": """«¦SEXP name = install("unit");»
            setAttrib(x, «install("unit")¦name», mkString("cm")); //!
            return x;""",
        "fresh_call_to_eval": """SEXP a = eval(«¦PROTECT»(lang1(x)), R_GlobalEnv); //!
            «¦UNPROTECT(1);» return a;""",
        "container_while_filled": """SEXP a = «¦PROTECT»(allocVector(STRSXP, 1));
            SET_STRING_ELT(a, 0, mkChar("a")); //!
            «¦UNPROTECT(1);» return a;""",
        "stored_too_late": f"""SEXP list = PROTECT(allocVector(VECSXP, 2)), a = {NEW};
            «¦SET_VECTOR_ELT(list, 0, a);» SET_VECTOR_ELT(list, 1, {NEW});
            SET_VECTOR_ELT(list, 0, a); //!
            UNPROTECT(1); return list;""",
        "reassigned_after_protect": f"""PROTECT(x); x = duplicate(x); «¦UNPROTECT(1); PROTECT(x);»
            {NEW}; UNPROTECT(1);
            return x; //!""",
        "data_pointer": f"""double *data = REAL(«¦PROTECT»(coerceVector(x, REALSXP)));
            SEXP a = {NEW};
            REAL(a)[0] = data[0]; //!
            «¦UNPROTECT(1);» return a;""",
        "random_state": f"""SEXP a = «¦PROTECT»({NEW}); PutRNGstate(); «¦UNPROTECT(1);»
            return a; //!""",
        "helper_allocates": f"""SEXP a = {NEW}; «allocating¦counting»(x);
            return a; //!""",
        "helper_gives_fresh": f"""SEXP a = «allocating¦first»(x); {NEW};
            return a; //!""",
        "helper_needs_protection": f"return «pairing¦careful»({NEW}); //!",
        "recursive_helper": f"""SEXP a = {NEW}; «nested¦depth»(x);
            return a; //!""",
        "global_not_preserved": f"""cache = {NEW}; «¦R_PreserveObject(cache);» {NEW};
            return cache; //!""",
        "struct_member": f"""struct {{ SEXP a; }} s; s.a = «¦PROTECT»({NEW}); {NEW};
            «¦UNPROTECT(1);» return s.a; //!""",
        "next_iteration": """SEXP list = R_NilValue;
            for (int i = 0; i < 3; i++) {
                «¦PROTECT(list);» SEXP item = ScalarInteger(i);
                list = cons(item, list); «¦UNPROTECT(1);» //!
            }
            return list;""",
    },
    "use-after-unprotect": {
        "unprotected_too_soon": f"""SEXP a = PROTECT({NEW});
            «UNPROTECT(1);¦» warning("odd"); «¦UNPROTECT(1);»
            return a; //!""",
        "wrong_one_popped": f"""SEXP a = PROTECT({NEW}), b = PROTECT({NEW});
            «UNPROTECT(1)¦UNPROTECT_PTR(a)»; {NEW}; UNPROTECT(1);
            return b; //!""",
        "part_of_released_list": f"""SEXP a = VECTOR_ELT(PROTECT(duplicate(x)), 0);
            UNPROTECT(1); «¦PROTECT(a);» {NEW}; «¦UNPROTECT(1);»
            return a; //!""",
        "replaced_by_reprotect": f"""PROTECT_INDEX at; SEXP old = {NEW}, a;
            PROTECT_WITH_INDEX(old, &at); REPROTECT(a = {NEW}, at); {NEW}; UNPROTECT(1);
            return «old¦a»; //!""",
    },
    "escape": {
        "static_cache": f"""static SEXP once;
            if (!once) {{ once = {NEW}; «¦R_PreserveObject(once);» }} //!
            return x;""",
        "field_behind_pointer": f"""Box *box = R_ExternalPtrAddr(x);
            box->object = {NEW}; //!
            «¦R_SetExternalPtrProtected(x, box->object);» return x;""",
        "data_behind_pointer": f"""Box *box = R_ExternalPtrAddr(x); SEXP a = {NEW};
            box->data = REAL(a) + 1; //!
            «¦SET_VECTOR_ELT(cache, 0, a);» return x;""",
        "lodged_by_helper": f"""«lodging¦rooting»(R_ExternalPtrAddr(x), {NEW}); //!
            return x;""",
        "kept_on_one_path": f"""SEXP a = {NEW};
            cache = a; //!
            if (LENGTH(x)) R_PreserveObject(a); «¦else cache = NULL;» return x;""",
        "data_returned": f"""return x; }} double *scratch(void) {{ SEXP a = {NEW};
            «¦R_PreserveObject(a);» return REAL(a); //!""",
        "unprotected_while_in_use": f"""Box *box = R_ExternalPtrAddr(x);
            box->object = «¦PROTECT»({NEW}); //!
            PrintValue(x); «¦UNPROTECT(1);» return x;""",
    },
    "write-barrier": {
        "string_pointer": """«STRING_PTR(x)[0] = mkChar("a")¦SET_STRING_ELT(x, 0, mkChar("a"))»; //!
            return x;""",
        "walking_pointer": """SEXP *cell = (SEXP *)DATAPTR(x), a; cell++;
            «*cell = x¦a = *cell»; //!
            return x;""",
        "block_copy": """SEXP cells[2] = {R_BlankString, R_BlankString};
            memcpy(«DATAPTR(x), cells¦cells, DATAPTR(x)», sizeof cells); //!
            return x;""",
    },
}
HELPERS = f"""static SEXP cache;
typedef struct {{ SEXP object; double *data; }} Box;
static void lodging(Box *box, SEXP x) {{ box->object = x; }}
static void rooting(Box *box, SEXP x) {{ lodging(box, x); R_PreserveObject(x); }}
static SEXP allocating(SEXP x) {{ return duplicate(x); }}
static int counting(SEXP x) {{ if (isNull(x)) error("%s", translateChar(x)); return LENGTH(x); }}
static SEXP first(SEXP x) {{ return VECTOR_ELT(x, 0); }}
static SEXP pairing(SEXP x) {{ SEXP a = {NEW}; return cons(x, a); }}
static SEXP careful(SEXP x) {{ PROTECT(x); x = pairing(x); UNPROTECT(1); return x; }}
static int depth(SEXP x) {{ return isNull(x) ? 0 : 1 + depth(CDR(x)); }}
static SEXP nested(SEXP x) {{ return isNull(x) ? x : list1(nested(CDR(x))); }}
"""
FAULTS = [(rule, name) for rule, cases in CASES.items() for name in cases]
PLANTED = {name: fault for path in (Path(__file__).parent.parent / "fuzz/faults").glob("*.toml")
           for name, fault in tomllib.loads(path.read_text("utf-8")).items() if "protect" in name}


@pytest.fixture(scope="module")
def check(run, root):
    def findings(*arguments, status=1):
        output = run(root / "scripts/check-protect", *arguments, status=status).stdout
        found = re.findall(r"^(.*)\.c:(\d+): .* \[(.*)\]$", output, re.MULTILINE)
        return [(path.rsplit("/")[-1], int(line), rule) for path, line, rule in found]

    return findings


def source(body, twin):
    chosen = re.sub("«(.*?)¦(.*?)»", rf"\{twin}", body)
    return f"{HEADER}{HELPERS}SEXP entry(SEXP x) {{\n{chosen}\n}}\n"


@pytest.fixture(scope="module")
def findings(check, tmp_path_factory):
    folder = tmp_path_factory.mktemp("variants")
    for rule, name in FAULTS:
        (folder / f"{name}.c").write_text(source(CASES[rule][name], 1))
        (folder / f"{name}_twin.c").write_text(source(CASES[rule][name], 2))
    return check(folder)


@pytest.mark.parametrize("rule, name", FAULTS)
def test_fault_is_found_on_its_line_and_twin_is_clean(findings, rule, name):
    line = source(CASES[rule][name], 1).partition("//!")[0].count("\n") + 1
    assert [found for found in findings if found[0] in (name, f"{name}_twin")] == [
        (name, line, rule)]


def test_the_runtime_is_clean_until_a_fault_is_planted(check, root, tmp_path):
    assert len(PLANTED) >= 2
    assert check(root / "compiler/src/runtime", status=0) == []
    for name, fault in PLANTED.items():
        path = tmp_path / name / Path(fault["file"]).name
        shutil.copytree((root / "compiler" / fault["file"]).parent, path.parent)
        path.write_text(path.read_text("utf-8").replace(fault["old"], fault["new"]), "utf-8")
        assert path.stem in [stem for stem, _, _ in check(path.parent)], name


def test_an_allowed_imbalance_counts_for_the_caller(check, tmp_path):
    (tmp_path / "push.c").write_text(f"""{HEADER}
        SEXP pushed(void) {{ return PROTECT({NEW}); }} /* check-protect: allow imbalance */
        SEXP even(void) {{ SEXP a = pushed(); {NEW}; UNPROTECT(1); return a; }}
        SEXP odd(void) {{ return pushed(); }}""")
    assert check(tmp_path) == [("push", 8, "imbalance")]


def test_one_bad_path_is_found_among_a_million(check, tmp_path):
    names = [f"a{k}" for k in range(20)]
    steps = [f"if (!isReal({a})) {{ {a} = PROTECT(coerceVector({a}, REALSXP)); n++; }}"
             for a in names]
    steps[17] = steps[17].replace("n++;", "")
    (tmp_path / "wide.c").write_text(
        f"{HEADER}void f(SEXP {', SEXP '.join(names)}) {{ int n = 0; {' '.join(steps)}"
        f"{' '.join(f'REAL({a});' for a in names)} UNPROTECT(n); }}")
    assert check(tmp_path) == [("wide", 5, "imbalance")]


def test_windows_files_and_odd_paths_work(check, tmp_path):
    path = tmp_path / "données d'été.c"
    text = f"\ufeff{HEADER}/* é */\nSEXP f(SEXP args) {{\nreturn PROTECT(CADR(args));\n}}"
    path.write_text(text, encoding="utf-8", newline="\r\n")
    assert check(path) == [("données d'été", 7, "imbalance")]


@pytest.mark.parametrize("text, complaint", [
    (None, "no such file"), ("int f( {", "bad.c:1"), ('#include "absent.h"', "absent.h")])
def test_unreadable_input_is_a_wrong_call(run, root, tmp_path, text, complaint):
    if text:
        (tmp_path / "bad.c").write_text(text)
    assert complaint in run(root / "scripts/check-protect", tmp_path / "bad.c", status=2).stderr
