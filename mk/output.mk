# Checks of clips and batches that need more than `make test` does.
#   make tsan      the frame pipeline's threads, under ThreadSanitizer
#   make playback  every clip format, in headless Chromium
#   make slurm     examples/slurm, on a private single-node Slurm

TEST_PACKAGES += ffmpeg webp procps
BENCH_PACKAGES += time

.PHONY: tsan playback slurm

tsan:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(SUBMAKE) BUILD=$(BUILD)/tsan CFLAGS="-O1 -g -fsanitize=thread" $(BUILD)/tsan/suites/output
	@for file in test_pipeline test_pixels; do \
	    CK_RUN_CASE=$$file TSAN_OPTIONS=halt_on_error=1 $(BUILD)/tsan/suites/output || exit; done

playback: $(PROGRAM)
	@$(INSTALL_PACKAGES) $(RUN_PACKAGES) ffmpeg chromium python3
	$(PYTHON) tools/check_playback.py $(PROGRAM)

# It installs nothing, since these packages would enable services.
slurm: $(PROGRAM)
	tools/check-slurm.sh $(PROGRAM)
