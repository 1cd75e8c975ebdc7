# Runs public shader collections through goldframe and through Chromium.
# COLLECTIONS is a folder of checkouts; docs/dialects.md names them.
# DIALECT_OPTIONS goes to tools/dialects/run.py, whose --help lists them.

DIALECT_PACKAGES += chromium python3-numpy python3-pil

.PHONY: dialects
dialects:
	@[ -d "$(COLLECTIONS)" ] || { echo "usage: make dialects COLLECTIONS=FOLDER" >&2; exit 2; }
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) $(DIALECT_PACKAGES) >&2
	@$(SUBMAKE) all >&2
	@$(PYTHON) -B tools/dialects/run.py "$(COLLECTIONS)" --program $(PROGRAM) \
	    --out $(BUILD)/dialects $(DIALECT_OPTIONS)
