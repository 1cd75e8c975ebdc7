# The suites under ASan and UBSan, and the frame pipeline under TSan.

SANITIZE := -O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

.PHONY: sanitize tsan

# The leak checker of gcc 12 sometimes crashes on the thread-local storage of
# libraries that were opened at run time, unless it leaves that alone.
sanitize: export ASAN_OPTIONS := intercept_tls_get_addr=0
sanitize:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) $(TEST_PACKAGES)
	@$(SUBMAKE) --output-sync BUILD=$(BUILD)/sanitize CFLAGS="$(SANITIZE)" suites fuzz-replay

tsan:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(SUBMAKE) BUILD=$(BUILD)/tsan CFLAGS="-O0 -g1 -fsanitize=thread" $(BUILD)/tsan/suites/output
	@for file in test_pipeline test_pixels; do \
	    CK_RUN_CASE=$$file TSAN_OPTIONS=halt_on_error=1 $(BUILD)/tsan/suites/output || exit; done
