# Each bench/bench_NAME.py prints its tables. BENCH=NAME runs only that one.

BENCH_PACKAGES += python3-moderngl python3-pil python3-numpy ffmpeg
BENCH ?= $(patsubst bench/bench_%.py,%,$(sort $(wildcard bench/bench_*.py)))

.PHONY: bench bench-tools
bench-tools: $(PROGRAM)

bench:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) $(BENCH_PACKAGES) >&2
	@$(SUBMAKE) bench-tools >&2
	@for name in $(BENCH); do BUILD=$(BUILD) $(PYTHON) bench/bench_$$name.py || exit; done
