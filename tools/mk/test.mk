# The Check suites: one program for each folder of tests/ that has test_*.c.

# Browsers are large downloads, so outside CI their tests are skipped without them.
BROWSER_PACKAGES := chromium chromium-driver firefox-esr
TEST_PACKAGES += check libosmesa6 python3 python3-jsonschema python3-yaml \
    assimp-testmodels libxml2-utils procps ffmpeg webp python3-websocket python3-pil lcov \
    fonts-noto-color-emoji
TEST_SOURCES := $(wildcard tests/*/*.c)
SUITES := $(sort $(notdir $(patsubst %/,%,$(dir $(wildcard tests/*/test_*.c)))))
TEST_LANGUAGE := $(LANGUAGE) -Itests
objects_in = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/$(1)/*.c))

.PHONY: test suites goldens audit $(SUITES:%=suite-%)
.SECONDEXPANSION:
.SECONDARY: $(TEST_SOURCES:%.c=$(BUILD)/%.o)

test:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) $(TEST_PACKAGES) \
	    $(if $(CI),$(BROWSER_PACKAGES))
	@$(SUBMAKE) --output-sync page-tests suites
	@$(SUBMAKE) goldens

# The longest start first, so that no core is left idle at the end.
suites: suite-render suite-output $(SUITES:%=suite-%)

# The HTML report, in each browser. PAGE_TESTS=WORD runs those with WORD in their names.
BENCH_PACKAGES += $(BROWSER_PACKAGES) python3-websocket
PYTHON_FILES += $(wildcard tests/page/*.py)
BROWSERS := chromium firefox

.PHONY: page-tests $(BROWSERS:%=page-%)
page-tests: $(BROWSERS:%=page-%)

$(BROWSERS:%=page-%): page-%: $(PROGRAM)
	@echo "The report in $*"
	@BROWSER=$* GOLDFRAME=$(abspath $(PROGRAM)) PYTHONPATH=tools/report \
	    $(PYTHON) -B -m unittest discover tests/page $(PAGE_TESTS:%=-k %)

goldens: $(PROGRAM)
	$(PROGRAM) test --out $(BUILD)/results

# Every parameter of our scenes must show in a golden.
audit: $(PROGRAM)
	@$(PROGRAM) test --audit --out $(BUILD)/results >$(BUILD)/audit.txt; \
	    grep -x 'audit: 0 parameters unnoticed' $(BUILD)/audit.txt || { cat $(BUILD)/audit.txt; exit 1; }

$(SUITES:%=suite-%): suite-%: $(BUILD)/suites/% $(PROGRAM)
	@GOLDFRAME=$(abspath $(PROGRAM)) $<

$(BUILD)/suites/%: $$(call objects_in,$$*) $(call objects_in,support) $(ARCHIVE)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) $(shell pkg-config --libs check)

$(BUILD)/tests/%.o: tests/%.c | libraries-present
	@echo "compile $<"
	@mkdir -p $(@D)
	@$(CC) $(TEST_LANGUAGE) -Wall -Wextra $(CFLAGS) -O0 -MMD -MP -c -o $@ $<

-include $(TEST_SOURCES:%.c=$(BUILD)/%.d)
