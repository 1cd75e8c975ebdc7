# Formatting, static analysis and type checks. FILES narrows the C checks.

LINT_PACKAGES := clang-format clang-tidy mypy shellcheck
FILES ?= $(sort $(shell find src tests tools -name "*.[ch]"))
TIDY_STAMPS := $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.c,$(FILES)))
PYTHON_FILES := $(wildcard tools/*.py tools/*/*.py)
SHELL_FILES := .ci/run $(wildcard tools/*.sh tools/*/*.sh packaging/*.sh)

.PHONY: lint format format-check tidy script-check layer-check

lint:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(TEST_PACKAGES) $(LINT_PACKAGES)
	@$(SUBMAKE) --output-sync --keep-going format-check script-check layer-check docs-check tidy

format:
	@clang-format -i $(FILES)

format-check:
	@clang-format --dry-run --Werror $(FILES)

tidy: $(TIDY_STAMPS)

$(BUILD)/tidy/%.ok: % .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(TEST_LANGUAGE) $(if $(filter src/%,$<),$(WARNINGS)) \
	    -Xclang -analyzer-config -Xclang max-nodes=15000 >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

script-check:
	@shellcheck $(SHELL_FILES)
	@mypy --strict --ignore-missing-imports --scripts-are-modules \
	    --cache-dir $(BUILD)/mypy $(PYTHON_FILES)

layer-check:
	@tools/check-layers.sh

# Compiles the source for 64-bit ARM, against this machine's library headers.
.PHONY: arm-check
arm-check:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) gcc-aarch64-linux-gnu libc6-dev-arm64-cross
	@$(SUBMAKE) -s BUILD=$(BUILD)/arm CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
	    CFLAGS=-O0 WERROR=-Werror $(BUILD)/arm/libgoldframe.a \
	    CPPFLAGS="-idirafter /usr/include -idirafter /usr/include/$$(gcc -dumpmachine)" >/dev/null
