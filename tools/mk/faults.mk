# Seeds undefined behaviour into public shaders, and counts what `test` finds.
# COLLECTIONS is as for `make dialects`. FAULTS_OPTIONS goes to
# tools/compiler/seed_faults.py; --help lists them.

.PHONY: faults
faults:
	@[ -d "$(COLLECTIONS)" ] || { echo "usage: make faults COLLECTIONS=FOLDER" >&2; exit 2; }
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) python3-pil >&2
	@$(SUBMAKE) all >&2
	@$(PYTHON) -B tools/compiler/seed_faults.py "$(COLLECTIONS)" --program $(PROGRAM) \
	    --out $(BUILD)/faults $(FAULTS_OPTIONS)
