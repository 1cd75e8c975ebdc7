# Checks each vertex and fragment pair of SaschaWillems/Vulkan.
# COLLECTIONS is a folder with a checkout of it, named Vulkan.

.PHONY: vulkan
vulkan:
	@[ -d "$(COLLECTIONS)/Vulkan" ] || { echo "usage: make vulkan COLLECTIONS=FOLDER" >&2; exit 2; }
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) python3 >&2
	@$(SUBMAKE) all >&2
	@$(PYTHON) -B tools/dialects/vulkan.py "$(COLLECTIONS)/Vulkan" --program $(PROGRAM) \
	    --out $(BUILD)/vulkan
