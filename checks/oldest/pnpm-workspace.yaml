# Not part of the repository's workspace, so that these versions cannot leak into it.
lockfileIncludeTarballUrl: false
updateNotifier: false

# What depends on these by range would otherwise bring a newer copy.
overrides:
  "@langchain/langgraph": $@langchain/langgraph
  "@langchain/langgraph-checkpoint": 1.0.0
  "@langchain/openai": $@langchain/openai
