# A thin front to CMake and scripts/; docs/development.md describes the targets and variables.

FLAVOUR ?= plain
BUILD ?= build$(if $(filter-out plain,$(FLAVOUR)),-$(FLAVOUR))
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
export TCCQ_BUILD = $(abspath $(BUILD))

.PHONY: build setup demo test bench fuzz verify install lint clean

build: setup
	@test -f "$(BUILD)/build.ninja" || cmake -S . -B "$(BUILD)" -G Ninja --log-level=WARNING \
	    -DTCCQ_FLAVOUR=$(FLAVOUR) $(if $(R),"-DTCCQ_R=$(R)")
	@cmake --build "$(BUILD)" --parallel $(JOBS)

setup:
	@scripts/setup

demo: build
	@"$(BUILD)/Rscript" scripts/demo.R

test: build
	/usr/bin/python3 -m pytest --numprocesses=$(JOBS) $(ARGS)

bench: build
	@"$(BUILD)/Rscript" scripts/bench.R $(ARGS)

fuzz: setup
	@scripts/fuzz.sh

verify: setup
	@scripts/verify --jobs=$(JOBS) $(ARGS)

install: build
	@scripts/install "$(PREFIX)"

lint: build
	@scripts/lint $(ARGS)

clean:
	rm -rf build build-*/
