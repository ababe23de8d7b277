# A monthly build on Databricks serverless compute. See docs/databricks.md.
bundle:
  name: cotrans

sync:
  paths:
    - ../jobs

artifacts:
  cotrans:
    type: whl
    path: ..
    build: uv build --wheel
    # Serverless compute caches an environment until a package's version changes.
    dynamic_version: true

variables:
  catalog:
    description: The catalog of the tables and of the volume.
  schema:
    description: The schema of the tables and of the volume.
    default: cotrans
  folder:
    description: A volume for the inputs, and for the store's files.
    default: /Volumes/${var.catalog}/${var.schema}/files
  corpus_en:
    description: The newest English corpus, and no older one.
    default: ${var.folder}/corpus/en
  corpus_es:
    description: The newest Spanish corpus, and no older one.
    default: ${var.folder}/corpus/es
  dictionary:
    description: The seed dictionary.
    default: ${var.folder}/dictionary.dix
  parser_en:
    description: The English spaCy model's folder. Executors have no network to fetch it.
    default: ${var.folder}/parsers/en
  parser_es:
    description: The Spanish spaCy model's folder.
    default: ${var.folder}/parsers/es

resources:
  jobs:
    monthly:
      name: cotrans monthly build
      max_concurrent_runs: 1
      queue:
        enabled: true
      schedule:
        quartz_cron_expression: 0 0 3 10 * ?
        timezone_id: UTC
      environments:
        - environment_key: cotrans
          spec:
            environment_version: "4"
            dependencies:
              - ../dist/*.whl
              # The extra `build`.
              - deltalake>=1.0
              - gensim>=4.4
              - llvmlite
              - numba>=0.61
              - preshed
              - pandas>=2.2,<3
              - psutil>=5.9
              - py-rattler>=0.15
              - scikit-learn>=1.6
              - scipy>=1.13
              - spacy>=3.8,<3.9
              - srsly
              - thinc
      # A retry skips the stages that finished, so it costs only the broken one.
      tasks:
        - task_key: extract_en
          environment_key: cotrans
          max_retries: 1
          spark_python_task:
            python_file: ../jobs/extract_contexts.py
            parameters:
              - --lang=en
              - --input=${var.corpus_en}
              - --model=${var.parser_en}
              - &store --store=${var.catalog}.${var.schema}@${var.folder}/store

        - task_key: extract_es
          environment_key: cotrans
          max_retries: 1
          spark_python_task:
            python_file: ../jobs/extract_contexts.py
            parameters:
              - --lang=es
              - --input=${var.corpus_es}
              - --model=${var.parser_es}
              - *store

        - task_key: train_vectors
          depends_on:
            - task_key: extract_en
            - task_key: extract_es
          environment_key: cotrans
          max_retries: 1
          spark_python_task:
            python_file: ../jobs/train_vectors.py
            parameters: &pair
              - --corpus=en=${var.corpus_en}
              - --corpus=es=${var.corpus_es}
              - --dictionary=${var.dictionary}
              - *store

        - task_key: build_space
          depends_on:
            - task_key: train_vectors
          environment_key: cotrans
          max_retries: 1
          spark_python_task:
            python_file: ../jobs/build_space.py
            parameters: *pair

        - task_key: export_model
          depends_on:
            - task_key: build_space
          environment_key: cotrans
          max_retries: 1
          spark_python_task:
            python_file: ../jobs/export_model.py
            parameters: *pair

        - task_key: vacuum_tables
          depends_on:
            - task_key: export_model
          environment_key: cotrans
          spark_python_task:
            python_file: ../jobs/vacuum_tables.py
            parameters:
              # Last month's rows stay readable for time travel.
              - --keep-days=45
              - *store

targets:
  dev:
    default: true
    mode: development
    # A trial must not write to the tables of the monthly job.
    variables:
      schema: cotrans_dev
  prod:
    mode: production
    workspace:
      root_path: /Workspace/Users/${workspace.current_user.userName}/.bundle/${bundle.name}/${bundle.target}
