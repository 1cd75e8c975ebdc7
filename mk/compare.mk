# Pixel loops are plain C that the compiler vectorises. These flags let it, and
# change no result.
$(BUILD)/src/compare/%.o $(BUILD)/src/image/%.o: LANGUAGE += \
    -ftree-vectorize -fno-math-errno -fno-trapping-math

# The benchmark and the calibration run odiff beside ours.
PEERS := $(BUILD)/peers

$(PEERS)/odiff:
	@command -v npm >/dev/null || $(INSTALL_PACKAGES) npm
	@mkdir -p $(@D)
	npm install --prefix $(@D) --no-audit --no-fund --ignore-scripts odiff-bin@4.5.0
	cp $(@D)/node_modules/@odiff/*/odiff $@
	@chmod +x $@

bench-tools: $(if $(filter diff,$(BENCH)),$(PEERS)/odiff)

.PHONY: conformance conformance-pictures
conformance: conformance-pictures

conformance-pictures:
	@[ -d "$(DATA)" ] || { echo "usage: make conformance DATA=FOLDER" >&2; exit 2; }
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) python3-pil python3-skimage
	@$(SUBMAKE) all $(BUILD)/decode_paths
	@$(PYTHON) -B tools/pictures/conformance.py "$(DATA)" $(abspath $(PROGRAM) $(BUILD)/decode_paths)

$(BUILD)/decode_paths: tools/pictures/decode_paths.c $(ARCHIVE)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(WERROR) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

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
