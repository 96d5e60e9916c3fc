# Each target fetches what it lacks, so all of them work on a fresh clone. See docs/install.md.

PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
FOR ?= windows linux
SYSTEM := $(BIN)/python scripts/get_system_packages.py

.PHONY: app demo test firefox verapdf install-check bundle

app: $(UV)
	@$(UV) sync --frozen --no-dev --inexact
	@$(SYSTEM) pango || echo "Going on without Pango: reports will have no PDF."
	$(BIN)/auditkit app

demo: $(UV)
	@$(UV) sync --frozen --no-dev --inexact
	@$(SYSTEM) pango || echo "Going on without Pango: the report will have no PDF."
	$(BIN)/auditkit run examples/riverton/audit.yaml --out report

test: $(UV)
	@$(UV) sync --locked --compile-bytecode
	@$(SYSTEM) pango chromium poppler openssl sha256sum
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m compileall -q auditkit
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

firefox: $(UV) .tools/geckodriver/bin/geckodriver
	@$(UV) sync --frozen --inexact --group firefox
	@$(SYSTEM) pango firefox poppler openssl
	AUDITKIT_GECKODRIVER="$(CURDIR)/.tools/geckodriver/bin/geckodriver" $(BIN)/pytest tests/report/test_in_a_browser.py

verapdf: demo .tools/verapdf/bin/verapdf
	micromamba run --prefix "$(CURDIR)/.tools/verapdf" verapdf --format text --verbose --flavour 3a report/report.pdf report/summary.es.pdf
	micromamba run --prefix "$(CURDIR)/.tools/verapdf" verapdf --format text --verbose --flavour ua1 report/report.pdf report/summary.es.pdf

$(UV):
	$(PYTHON) scripts/get_uv.py

.tools/geckodriver/bin/geckodriver:
	@command -v micromamba >/dev/null || { echo "geckodriver comes from conda-forge: install micromamba first."; exit 1; }
	micromamba create --yes --quiet --prefix "$(CURDIR)/.tools/geckodriver" --override-channels --channel conda-forge geckodriver

.tools/verapdf/bin/verapdf:
	@command -v micromamba >/dev/null || { echo "veraPDF comes from conda-forge: install micromamba first."; exit 1; }
	micromamba create --yes --quiet --prefix "$(CURDIR)/.tools/verapdf" --override-channels --channel conda-forge verapdf

install-check: $(UV)
	@$(UV) sync --frozen --no-dev --inexact
	@$(SYSTEM) pango
	$(BIN)/python scripts/check_install.py $(UV)

bundle: $(UV)
	@$(UV) sync --frozen --inexact
	$(BIN)/python scripts/bundle/build.py $(FOR)
