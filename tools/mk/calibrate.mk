# Measures the default verdict on drift and on seeded regressions.
# Frames are kept in $(BUILD)/calibration; docs/comparing.md has the method.
.PHONY: calibrate
calibrate:
	@[ -d "$(COLLECTIONS)" ] && [ -d "$(OTHER_MESA)" ] || \
	    { echo "usage: make calibrate COLLECTIONS=FOLDER OTHER_MESA=PREFIX" >&2; exit 2; }
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) python3-pil python3-scipy python3-yaml >&2
	@$(SUBMAKE) all $(PEERS)/odiff >&2
	@$(PYTHON) -B tools/pictures/calibrate.py --collections "$(COLLECTIONS)" \
	    --other-mesa "$(OTHER_MESA)" --program $(abspath $(PROGRAM)) \
	    --odiff $(abspath $(PEERS)/odiff) --out $(BUILD)/calibration $(CALIBRATE_OPTIONS)
