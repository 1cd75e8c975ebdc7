# Runs piglit's GLSL tests as scenes, and leaves them in $(BUILD)/piglit.
# PIGLIT_OPTIONS goes to tools/piglit/run_piglit.py, whose --help lists them.

.PHONY: piglit
piglit:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) piglit >&2
	@$(SUBMAKE) all >&2
	@$(PYTHON) -B tools/piglit/run_piglit.py --program $(PROGRAM) \
	    --out $(BUILD)/piglit $(PIGLIT_OPTIONS)

# Piglit's shaders for ES and core that must compile, and those that must not.
.PHONY: piglit-versions
piglit-versions:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) piglit >&2
	@$(SUBMAKE) all >&2
	@$(PYTHON) -B tools/piglit/check_versions.py --program $(PROGRAM) \
	    --out $(BUILD)/piglit-versions
