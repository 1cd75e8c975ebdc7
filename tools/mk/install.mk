# Installing, and packages to install from.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
DATADIR := $(DESTDIR)$(PREFIX)/share
# The library that a -dev package needs, where its name changes between releases.
package_behind = $(shell dpkg-query -W -f '$${Depends}' $(1) | grep -o '$(2)[^ ,]*' | head -n 1)
# Opened at run time, so no tool finds them among the program's needs.
OPENED_PACKAGES = $(RUN_PACKAGES) libmuparser2v5 liblcms2-2 libfreetype6 libharfbuzz0b \
    libfribidi0 libstb0 libwebp7 libwebpdemux2 $(call package_behind,libopenexr-dev,libopenexr-[0-9]) \
    $(call package_behind,libkissfft-dev,libkissfft-float) $(call package_behind,libassimp-dev,libassimp[0-9])

BIN_FILE := $(DESTDIR)$(PREFIX)/bin/goldframe
MANUAL_FILE := $(DATADIR)/man/man1/goldframe.1
BASH_FILE := $(DATADIR)/bash-completion/completions/goldframe
ZSH_FOLDER := $(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)
ZSH_FILE := $(DATADIR)/zsh/$(ZSH_FOLDER)/_goldframe
FISH_FILE := $(DATADIR)/fish/vendor_completions.d/goldframe.fish
HEADER_FILE := $(DESTDIR)$(PREFIX)/include/goldframe.h
LIB_FOLDER := $(DESTDIR)$(LIBDIR)

# Copies packaging/NAME.in to a folder, with its blanks filled.
install_filled = install -d "$(2)" && sed -e 's|@VERSION@|$(VERSION)|' -e 's|@SONAME@|$(SONAME)|' \
    -e "s|@INCLUDE_FROM_LIB@|$$(realpath -ms --relative-to="$(LIBDIR)" "$(PREFIX)/include")|" \
    packaging/$(1).in >"$(2)/$(1)" && chmod 644 "$(2)/$(1)"

.PHONY: install-library install uninstall dist deb install-check bare-root-check workflow-check

$(BUILD)/generated/%: $(GENERATE)
	@mkdir -p $(@D)
	@$(GENERATE) $* >$@

$(BUILD)/generated/schema: $(PROGRAM)
	@mkdir -p $(@D)
	@$(PROGRAM) schema >$@

# The loader finds a library in /usr/local/lib only through its cache.
install-library: $(LIBRARY)
	install -D -m 644 src/library/goldframe.h "$(HEADER_FILE)"
	install -D -m 644 $(LIBRARY) "$(LIB_FOLDER)/$(notdir $(LIBRARY))"
	ln -sf $(notdir $(LIBRARY)) "$(LIB_FOLDER)/$(SONAME)"
	ln -sf $(SONAME) "$(LIB_FOLDER)/libgoldframe.so"
	$(call install_filled,goldframe.pc,$(LIB_FOLDER)/pkgconfig)
	$(call install_filled,goldframe-config.cmake,$(LIB_FOLDER)/cmake/goldframe)
	$(call install_filled,goldframe-config-version.cmake,$(LIB_FOLDER)/cmake/goldframe)
	$(if $(DESTDIR),,$(if $(filter /usr/%,$(LIBDIR)),-ldconfig))

install: install-library $(PROGRAM) $(addprefix $(BUILD)/generated/,manual bash zsh fish schema)
	install -D -m 755 $(PROGRAM) "$(BIN_FILE)"
	install -D -m 644 $(BUILD)/generated/manual "$(MANUAL_FILE)"
	install -D -m 644 $(BUILD)/generated/bash "$(BASH_FILE)"
	install -D -m 644 $(BUILD)/generated/zsh "$(ZSH_FILE)"
	install -D -m 644 $(BUILD)/generated/fish "$(FISH_FILE)"
	install -D -m 644 $(BUILD)/generated/schema "$(DATADIR)/goldframe/scene.schema.json"
	install -d "$(DATADIR)/doc/goldframe"
	cp -R README.md CHANGELOG.md LICENSE docs examples "$(DATADIR)/doc/goldframe"

uninstall:
	rm -f "$(BIN_FILE)" "$(MANUAL_FILE)" "$(BASH_FILE)" "$(ZSH_FILE)" "$(FISH_FILE)"
	rm -f "$(HEADER_FILE)" "$(LIB_FOLDER)/pkgconfig/goldframe.pc" \
	    $(foreach file,$(notdir $(LIBRARY)) $(SONAME) libgoldframe.so,"$(LIB_FOLDER)/$(file)")
	rm -rf "$(LIB_FOLDER)/cmake/goldframe" "$(DATADIR)/goldframe" "$(DATADIR)/doc/goldframe"

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=goldframe-$(VERSION)/ -o $(BUILD)/goldframe-$(VERSION).tar.gz HEAD

deb: setup
	@$(INSTALL_PACKAGES) dpkg-dev
	@rm -rf $(BUILD)/deb
	@$(SUBMAKE) install PREFIX=/usr LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH) \
	    DESTDIR=$(BUILD)/deb/debian/goldframe
	packaging/build-deb.sh $(BUILD)/deb $(VERSION) $(OPENED_PACKAGES)

bare-root-check: dist
	@$(INSTALL_PACKAGES) debootstrap
	packaging/bare-root-check.sh $(BUILD)/bare-root$(SUITE) $(BUILD)/goldframe-$(VERSION).tar.gz

workflow-check: $(PROGRAM)
	@$(INSTALL_PACKAGES) debootstrap git python3-yaml
	PYTHON=$(PYTHON) packaging/workflow-check.sh $(BUILD)/bare-root $(PROGRAM)

# It builds with clang, so that both compilers are tried.
install-check:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(RUN_PACKAGES) git clang zsh fish groff-base
	packaging/install-check.sh
