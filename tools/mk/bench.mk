# Each tools/bench/bench_NAME.py prints its tables. BENCH=NAME runs only that one.
# baseline.py builds release 0.1.0 for them, unless BENCH_BASELINE names a built checkout.

BENCH_PACKAGES += python3-moderngl python3-pil python3-numpy ffmpeg chromium time
BENCH ?= $(patsubst tools/bench/bench_%.py,%,$(sort $(wildcard tools/bench/bench_*.py)))
PEERS := $(BUILD)/peers

.PHONY: bench bench-tools
bench-tools: $(PROGRAM) $(BUILD)/time_world $(if $(filter diff suite,$(BENCH)),$(PEERS)/odiff)

bench:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) $(BENCH_PACKAGES) >&2
	@$(SUBMAKE) bench-tools >&2
	@for name in $(BENCH); do BUILD=$(BUILD) $(PYTHON) tools/bench/bench_$$name.py || exit; done

$(BUILD)/time_world: tools/bench/time_world.c $(ARCHIVE)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(WERROR) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

# The benchmark and the calibration run odiff beside ours.
$(PEERS)/odiff:
	@command -v npm >/dev/null || $(INSTALL_PACKAGES) npm
	@mkdir -p $(@D)
	npm install --prefix $(@D) --no-audit --no-fund --ignore-scripts odiff-bin@4.5.0
	cp $(@D)/node_modules/@odiff/*/odiff $@
	@chmod +x $@
