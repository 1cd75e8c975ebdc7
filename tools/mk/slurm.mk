# Runs examples/slurm on a private single-node Slurm.
# It installs nothing, since these packages would enable services.
.PHONY: slurm
slurm: $(PROGRAM)
	tools/check-slurm.sh $(PROGRAM)
