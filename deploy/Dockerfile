FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm run build && npm ci --omit=dev --ignore-scripts --workspaces=false

FROM caddy:2-alpine AS proxy
RUN chown -R nobody /data /config
COPY deploy/Caddyfile /etc/caddy/Caddyfile
USER nobody

FROM node:22-bookworm-slim AS haazir
WORKDIR /opt/haazir
COPY --from=build /source/package.json ./
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/bin bin
COPY --from=build /source/dist dist
RUN ln -s /opt/haazir/bin/haazir.js /usr/local/bin/haazir
ENV HOST=0.0.0.0 NODE_ENV=production
USER node
EXPOSE 4000
CMD ["haazir"]
