# `make run`, `make test` and `make flash` each set up what they need, in .venv and build/.

PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python3.10; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null && echo $$p && break; done)
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)
BIN := .venv/bin
MICROPYTHON_VERSION := 1.28.0

# The shell reads these from the environment, so a value stays one word whatever is in it.
export PORT CONFIG VOICE LINES_FILE
OPTIONS = $${PORT:+"--port=$$PORT"} $${CONFIG:+"--config=$$CONFIG"} $${VOICE:+"--voice=$$VOICE"}

# A runaway emulator is stopped after four hours, or at 4 GB where the system can cap memory.
GUARDED = ulimit -v 4000000 2>/dev/null; $(if $(shell command -v timeout),timeout 14400)

.PHONY: run flash doctor voice test chip-test soak bench voice-bench hardware lint docs pictures lock
.PHONY: clean micropython

run: .venv/run.ready
	@$(BIN)/horserace sim $(OPTIONS) $(if $(BARE),--bare)

flash: .venv/run.ready
	@$(BIN)/horserace flash $(OPTIONS) $(if $(YES),--yes)

doctor: .venv/run.ready
	@$(BIN)/horserace doctor $${PORT:+"--port=$$PORT"}

voice: .venv/voice.ready
	@$(BIN)/horserace voice $${LINES_FILE:+"$$LINES_FILE"} $${VOICE:+"--output=$$VOICE"}

test: .venv/dev.ready .venv/hardware.ready micropython
	$(BIN)/pytest -n auto

chip-test: .venv/dev.ready
	$(GUARDED) $(BIN)/pytest -m chip -n auto --dist loadfile host_tests/chip

bench: .venv/dev.ready
	@$(GUARDED) $(BIN)/python -m horserace_tools.bench $${PORT:+"--port=$$PORT"}

soak: .venv/dev.ready micropython
	@$(BIN)/python -m horserace_tools.soak $(SOAKS)

voice-bench: .venv/hearing.ready
	@$(BIN)/python -m horserace_tools.bench.hearing $${VOICE:+"--pack=$$VOICE"}

hardware: .venv/hardware.ready
	@$(BIN)/python -m horserace_tools.hardware $${CONFIG:+"--config=$$CONFIG"}

lint: .venv/dev.ready .venv/hardware.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: .venv/dev.ready
	$(BIN)/python -m horserace_tools.manual docs

pictures: .venv/dev.ready
	$(BIN)/python -m horserace_tools.sim.gallery build/pictures docs/race.webp

LOCK = $(BIN)/uv pip compile -q --universal --python-version 3.10 --no-header --no-annotate pyproject.toml
ALONGSIDE = --group build -c requirements/dev.txt

lock: .venv/dev.ready
	$(LOCK) --extra dev -o requirements/dev.txt
	$(LOCK) $(ALONGSIDE) -o requirements/run.txt
	$(LOCK) $(ALONGSIDE) --extra voice -o requirements/voice.txt
	$(LOCK) $(ALONGSIDE) --group hearing -o requirements/hearing.txt
	$(LOCK) $(ALONGSIDE) requirements/hardware.in -o requirements/hardware.txt

clean:
	rm -rf .venv build dist

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Horse Race needs Python 3.10 or newer."; exit 1; }
	@$(PYTHON) -m venv .venv || { rm -rf .venv; \
		echo "Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv"; exit 1; }

.venv/%.ready: requirements/%.txt pyproject.toml | $(BIN)/pip
	@echo "Installing $< into .venv ..."
	@$(BIN)/pip install -qq --no-deps -r $<
	@$(BIN)/pip install -qq --no-deps --no-build-isolation -e .
	@touch $@

# Without a real MicroPython its tests skip, and say so.
micropython:
	@test -n "$$MICROPYTHON" -o -z "$(CONDA)" -o -x build/micropython/bin/micropython || \
		"$(CONDA)" create -q -y -p "$(CURDIR)/build/micropython" --override-channels \
		-c conda-forge micropython=$(MICROPYTHON_VERSION) || echo "Could not install MicroPython."
