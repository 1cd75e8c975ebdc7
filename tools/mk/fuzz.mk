# Fuzzing. Each tests/fuzz/fuzz_NAME.c has its seeds, and whatever
# once broke it, in tests/fuzz/NAME/.

FUZZERS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_SECONDS ?= 600

.PHONY: fuzz fuzz-replay

fuzz-replay: $(FUZZERS:%=replay-%)

replay-%: $(BUILD)/replay/%
	@$< tests/fuzz/$*/*

.PRECIOUS: $(BUILD)/replay/% $(BUILD)/fuzzers/%
$(BUILD)/replay/%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/tests/fuzz/replay.o $(ARCHIVE)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

fuzz:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) clang libclang-rt-dev
	@$(SUBMAKE) BUILD=$(BUILD)/fuzz CC=clang CPPFLAGS=-DGF_FUZZING \
	    CFLAGS="$(SANITIZE) -fsanitize=fuzzer-no-link" $(FUZZERS:%=fuzz-%)

fuzz-%: $(BUILD)/fuzzers/%
	@mkdir -p $(BUILD)/corpus/$*
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=30 -rss_limit_mb=4096 -print_final_stats=1 \
	    -artifact_prefix=$(BUILD)/$*- $(BUILD)/corpus/$* tests/fuzz/$* >$(BUILD)/$*.log 2>&1 || \
	    { tail -n 60 $(BUILD)/$*.log; exit 1; }
	@grep -e '^Done' $(BUILD)/$*.log

$(BUILD)/fuzzers/%: $(BUILD)/tests/fuzz/fuzz_%.o $(ARCHIVE)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBRARIES)
