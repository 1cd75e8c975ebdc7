# Checks the image code against the public test images in DATA.

.PHONY: conformance
conformance:
	@[ -d "$(DATA)" ] || { echo "usage: make conformance DATA=FOLDER" >&2; exit 2; }
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) python3-pil python3-skimage
	@$(SUBMAKE) all $(BUILD)/decode_paths
	@$(PYTHON) -B tools/pictures/conformance.py "$(DATA)" $(abspath $(PROGRAM) $(BUILD)/decode_paths)

$(BUILD)/decode_paths: tools/pictures/decode_paths.c $(ARCHIVE)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(WERROR) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)
