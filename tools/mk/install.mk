# Installing, and packages to install from.

PREFIX ?= /usr/local
DATADIR := $(DESTDIR)$(PREFIX)/share
# Opened at run time, so no tool finds them among the program's needs.
OPENED_PACKAGES = $(RUN_PACKAGES) libmuparser2v5 liblcms2-2

BIN_FILE := $(DESTDIR)$(PREFIX)/bin/goldframe
MANUAL_FILE := $(DATADIR)/man/man1/goldframe.1
BASH_FILE := $(DATADIR)/bash-completion/completions/goldframe
ZSH_FOLDER := $(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)
ZSH_FILE := $(DATADIR)/zsh/$(ZSH_FOLDER)/_goldframe
FISH_FILE := $(DATADIR)/fish/vendor_completions.d/goldframe.fish

.PHONY: install uninstall dist deb install-check bare-root-check workflow-check

$(BUILD)/generated/%: $(GENERATE)
	@mkdir -p $(@D)
	@$(GENERATE) $* >$@

$(BUILD)/generated/schema: $(PROGRAM)
	@mkdir -p $(@D)
	@$(PROGRAM) schema >$@

install: $(PROGRAM) $(addprefix $(BUILD)/generated/,manual bash zsh fish schema)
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
	rm -rf "$(DATADIR)/goldframe" "$(DATADIR)/doc/goldframe"

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=goldframe-$(VERSION)/ -o $(BUILD)/goldframe-$(VERSION).tar.gz HEAD

deb: setup
	@$(INSTALL_PACKAGES) dpkg-dev
	@rm -rf $(BUILD)/deb
	@$(SUBMAKE) install PREFIX=/usr DESTDIR=$(BUILD)/deb/debian/goldframe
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
