# Several machines that share DATA and DIR. Run this on each, with its own rank and the first machine's address:
#   accelerate launch --config_file examples/accelerate/multi_node.yaml --machine_rank RANK --main_process_ip ADDRESS \
#     examples/train.py DATA --out DIR
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 2
# The number of GPUs on all machines together.
num_processes: 4
main_process_port: 29500
rdzv_backend: static
same_network: true
# relweave then uses bfloat16 where the GPUs have it. Set fp16 for GPUs that do not.
mixed_precision: "no"
