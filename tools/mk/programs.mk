# Draws random programs, and checks them against values worked out on the CPU.
# PROGRAMS_OPTIONS goes to tools/compiler/check_programs.py; --help lists them.

.PHONY: programs
programs:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) python3-pil >&2
	@$(SUBMAKE) all >&2
	@$(PYTHON) -B tools/compiler/check_programs.py --program $(PROGRAM) \
	    --out $(BUILD)/programs $(PROGRAMS_OPTIONS)
