# One machine. Set the number of GPUs here, or with --num_processes.
#   accelerate launch --config_file examples/accelerate/multi_gpu.yaml examples/train.py DATA --out DIR
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 2
# relweave then uses bfloat16 where the GPUs have it. Set fp16 for GPUs that do not.
mixed_precision: "no"
