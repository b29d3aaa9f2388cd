"""Quick seeded runs of generated kernels through the real compiler."""

import json
import tomllib

import pytest

# How many kernels of its policy each optimisation gets to show itself in.
OPTIMISATIONS = {"simplify": 2, "in_place": 2, "fuse": 3, "guard": 3, "speculate": 3,
                 "interchange": 8, "gather": 8, "promote": 6, "elide": 6, "narrow": 4, "reuse": 3,
                 "contract": 8, "hoist": 4, "unswitch": 2, "predicate": 6, "tighten": 3, "lanes": 4,
                 "merge": 4, "threads": 2}


@pytest.fixture
def differ(run, build, tmp_path):
    def report(*options, programs=build / "bin"):
        run(programs / "tccq-fuzz", "differ", *options, "--reduce-time", 5, "--findings", 3,
            "--out", tmp_path, "--json", tmp_path / "report.json")
        return json.loads((tmp_path / "report.json").read_text())

    return report


def test_generated_kernels_compile_and_agree_with_r(differ):
    report = differ("--kernels", 600, "--backend", "tinycc-checked", "--check")
    assert report["invalid"] == 0 and report["nodes"] >= 30 * 600
    assert report["compiled"] >= 0.95 * 600
    assert report["compared"] > 5000


def test_generated_kernels_are_clean_under_sanitizers(differ, sanitized_build):
    assert differ("--kernels", 100, "--seed", 2, programs=sanitized_build / "bin")["compared"] > 800


@pytest.mark.parametrize("name", OPTIMISATIONS)
def test_each_optimisation_fires_under_its_policy_and_agrees_with_r(differ, name):
    report = differ("--policy", name, "--backend", "shlib", "--kernels", OPTIMISATIONS[name],
                    "--draws", 3, "--explain")
    assert report["optimisations"].get(name, 0) > 0


def test_each_optimisation_has_a_policy_and_a_planted_fault(rscript, root):
    optimisations = set(rscript("cat(tccq_optimisations())").stdout.split())
    assert optimisations == set(OPTIMISATIONS)
    faults = [fault for path in root.glob("fuzz/faults/*.toml")
              for fault in tomllib.loads(path.read_text()).values()]
    aimed_at = {policy for fault in faults for policy in fault.get("policy", "").split(",")}
    assert optimisations <= aimed_at


def test_every_planted_fault_still_applies(run, root):
    applying = run(root / "fuzz/plant_faults.py", "--check").stdout.split()[0]
    assert int(applying) >= 40
