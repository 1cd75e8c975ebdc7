# Plays every clip format in headless Chromium.

.PHONY: playback
playback: $(PROGRAM)
	@$(INSTALL_PACKAGES) $(RUN_PACKAGES) ffmpeg chromium python3
	$(PYTHON) tools/check_playback.py $(PROGRAM)
